import { Activity, memo, type PropsWithChildren, type ReactNode } from 'react';

type TabPanelProps = PropsWithChildren<{ readonly isActive: boolean }>;

/** Mounts its children when first active. While inactive, they keep their state but neither render nor receive input. */
export function TabPanel({ isActive, children }: TabPanelProps): ReactNode {
  return (
    <Activity mode={isActive ? 'visible' : 'hidden'}>
      <FrozenWhileInactive isActive={isActive}>{children}</FrozenWhileInactive>
    </Activity>
  );
}

/** `Activity` alone would render hidden children in the background, which would start the debugger's analysis. */
const FrozenWhileInactive = memo(
  ({ isActive, children }: TabPanelProps): ReactNode => isActive && children,
  (_, next) => !next.isActive,
);
