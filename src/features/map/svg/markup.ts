import type { Point } from '../model/compass.ts';

type Attributes = Record<string, string | number | undefined>;

/** `children` must already be markup. Game or player text must pass through `renderText`, which escapes it. */
export function renderElement(name: string, attributes: Attributes, ...children: string[]): string {
  const attributeTexts = Object.entries(attributes).map(([key, value]) =>
    value === undefined ? '' : ` ${key}="${value}"`,
  );
  return `<${name}${attributeTexts.join('')}${children.length > 0 ? `>${children.join('')}</${name}>` : '/>'}`;
}

export function renderText(
  { x, y }: Point,
  className: string,
  content: string,
  attributes: Attributes = {},
): string {
  // XML cannot represent most control characters or unpaired surrogates.
  const escapedContent = content
    .replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, '?')
    .replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);
  return renderElement('text', { x, y, class: className, ...attributes }, escapedContent);
}

export function renderGroup({ x, y }: Point, ...children: string[]): string {
  return renderElement('g', { transform: `translate(${x} ${y})` }, ...children);
}

/** The SVG has an opaque background, so it looks the same on light and dark pages. */
export const STYLE_SHEET = `
text { font: 13px "Segoe UI", Helvetica, Arial, "DejaVu Sans", sans-serif; fill: #2f2b26; text-anchor: middle }
.paper { fill: #fbf8f1 }
.heading { font-size: 26px; font-weight: bold; text-anchor: start }
.caption { fill: #6b645a; text-anchor: start }
.room { stroke-width: 1.5 }
.here { fill: none; stroke: #d9480f; stroke-width: 3 }
.name { font-size: 11.5px }
.sign { font-size: 22px; font-weight: bold }
.items { font-size: 10px; font-style: italic; fill: #7a4b00 }
.exit { font-size: 10px; fill: #1c6a86 }
.line { fill: none; stroke: #57514a; stroke-width: 2 }
.line.named { stroke: #1c6a86; stroke-width: 5 }
.line.stairs { stroke: #1c6a86; stroke-width: 3; stroke-dasharray: 3 3 }
.line.core { stroke: #fbf8f1 }
.head { fill: #57514a }
.head.named, .head.stairs { fill: #1c6a86 }
.disc { fill: #fbf8f1; stroke: #57514a; stroke-width: 1.2 }
.disc.you { fill: #d9480f; stroke: #fbf8f1 }
.disc.note { fill: #2b8a3e; stroke: #fbf8f1 }
.disc.fatal, .disc.blocked { fill: #c92a2a; stroke: #c92a2a }
.untried .compass, .disc.untried { stroke: #a39b8e }
.mark { font-size: 11px; font-weight: bold }
.mark.untried { fill: #7d756a }
.mark.you, .mark.note, .mark.fatal, .mark.blocked { fill: #fff }
`;

export const DISC_RADIUS = 9;

/** Renders a `symbol` of one or two characters in a circle at `center`. */
export function renderDisc(center: Point, className: string, symbol: string): string {
  const circle = renderElement('circle', { r: DISC_RADIUS, class: `disc ${className}` });
  return renderGroup(center, circle, renderText({ x: 0, y: 4 }, `mark ${className}`, symbol));
}
