import type { ComponentChildren } from "preact";

/** A failure in words. Shows nothing without any. */
export function Alert({ children }: { children: ComponentChildren }) {
  if (!children) return null;
  return (
    <p class="alert" role="alert">
      {children}
    </p>
  );
}
