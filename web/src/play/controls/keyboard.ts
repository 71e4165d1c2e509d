import type { Direction, Steering } from "../motion/Steering";

/** By position on the keyboard, so that they lie under the same fingers on every layout. */
const DIRECTIONS: Record<string, Direction> = {
  ArrowUp: "up",
  ArrowDown: "down",
  ArrowLeft: "left",
  ArrowRight: "right",
  KeyW: "up",
  KeyS: "down",
  KeyA: "left",
  KeyD: "right",
  KeyQ: "stepLeft",
  KeyE: "stepRight",
};

function isWithin(event: Event, selector: string): boolean {
  return event.target instanceof Element && event.target.closest(selector) !== null;
}

const TAKES_KEYS = "input, textarea, select, dialog";

/** Binds driving, and `shortcuts` by key code. Returns the function that unbinds them. */
export function bindKeys(steering: Steering, shortcuts: Record<string, () => void>): () => void {
  const binding = new AbortController();
  const options = { signal: binding.signal };
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.ctrlKey || event.metaKey || event.altKey) {
      // macOS sends no key-up while Command is held.
      steering.releaseAll();
      return;
    }
    // A modal dialog has the keys even if nothing in it has the focus.
    if (document.querySelector("dialog:modal")) return;
    if (isWithin(event, TAKES_KEYS)) {
      const leaves = event.key === "Escape" && !event.isComposing && !isWithin(event, "dialog");
      if (leaves && event.target instanceof HTMLElement) event.target.blur();
      return;
    }
    if (event.key === "Enter" && isWithin(event, "button, summary, a")) return;
    const direction = DIRECTIONS[event.code];
    const shortcut = shortcuts[event.code.replace(/^Numpad(?=\d)/, "Digit")];
    if (!direction && !shortcut) return;
    event.preventDefault();
    if (event.repeat) return;
    if (direction) steering.press(event.code, direction);
    else shortcut?.();
  };
  // A button that kept the focus after a mouse click would take the next Enter.
  const onClick = (event: MouseEvent) => {
    const focused = document.activeElement;
    if (isWithin(event, "dialog")) return;
    if (event.detail > 0 && focused instanceof HTMLButtonElement) focused.blur();
  };
  const releaseAll = () => steering.releaseAll();
  addEventListener("keydown", onKeyDown, options);
  addEventListener("keyup", (event) => steering.release(event.code), options);
  addEventListener("click", onClick, options);
  addEventListener("focusin", (event) => isWithin(event, TAKES_KEYS) && releaseAll(), options);
  addEventListener("blur", releaseAll, options);
  addEventListener("contextmenu", releaseAll, options);
  document.addEventListener("visibilitychange", releaseAll, options);
  return () => {
    binding.abort();
    // No key-up will be heard now.
    releaseAll();
  };
}
