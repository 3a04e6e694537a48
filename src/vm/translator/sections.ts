// WebAssembly has no goto: a branch targets the end of an enclosing block or the start of an enclosing loop. That
// covers all forward jumps and single-entry loops. Every other jump goes through the dispatcher, which is slower, so
// sections are made as long as possible.
import type { Site } from './discover.ts';

/** Control enters a section only at its first site. Within it, jumps go forward or back to that site. */
export type Section = Site[];

/**
 * Marks the target of each backward jump in `sites` as an entry. A section starts at each entry, and at each target of
 * a jump from an earlier section.
 */
export function splitIntoSections(sites: Site[]): Section[] {
  const visitedSites = new Set<Site>();
  const firstPredecessorIndex = new Map<Site, number>();
  sites.forEach((site, index) => {
    visitedSites.add(site);
    for (const successor of listSuccessors(site)) {
      if (visitedSites.has(successor)) successor.isEntry = true;
      else if (!firstPredecessorIndex.has(successor)) firstPredecessorIndex.set(successor, index);
    }
  });
  const sections: Section[] = [];
  let sectionStartIndex = 0;
  sites.forEach((site, index) => {
    if (site.isEntry || (firstPredecessorIndex.get(site) ?? -1) < sectionStartIndex) {
      sections.push([]);
      sectionStartIndex = index;
    }
    sections[sections.length - 1].push(site);
  });
  return sections;
}

/** Returns the maximum number of instructions that can execute between two entries. */
export function computeMaxPathLength(sites: Site[]): number {
  const pathLengths = new Map<Site, number>();
  let maxLength = 0;
  for (const site of sites.toReversed()) {
    const successorLengths = listSuccessors(site).map((successor) =>
      successor.isEntry ? 0 : Number(pathLengths.get(successor)),
    );
    const pathLength = 1 + Math.max(0, ...successorLengths);
    pathLengths.set(site, pathLength);
    maxLength = Math.max(maxLength, pathLength);
  }
  return maxLength;
}

function listSuccessors({ variants }: Site): Site[] {
  const sites: Site[] = [];
  for (const { next, destination } of variants) {
    if (next) sites.push(next);
    if (destination) sites.push(destination);
  }
  return sites;
}
