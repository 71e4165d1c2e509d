import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { useTask } from "../server/useTask";
import { Alert } from "./Alert";

interface Props {
  title: string;
  /** The words on the button that goes ahead. */
  confirm: string;
  /** The dialog stays open, and shows why, if this fails. */
  onConfirm: () => Promise<unknown>;
  onClose: () => void;
  wide?: boolean;
  disabled?: boolean;
  children: ComponentChildren;
}

/** Only its middle scrolls, so the buttons and any failure are always in sight. */
export function Dialog({ title, confirm, onConfirm, onClose, wide, disabled, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  const task = useTask();
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const close = () => dialog.current?.close();
  const submit = (event: Event) => {
    event.preventDefault();
    task.run(async () => {
      await onConfirm();
      close();
    });
  };
  return (
    <dialog
      ref={dialog}
      class={wide ? "card wide" : "card"}
      aria-labelledby={heading}
      onClose={onClose}
    >
      <form class="stack" onSubmit={submit}>
        <h2 id={heading}>{title}</h2>
        <div class="stack dialog-body">{children}</div>
        <Alert>{task.problem}</Alert>
        <div class="row end">
          <button type="button" onClick={close}>
            Cancel
          </button>
          <button type="submit" class="primary" disabled={disabled} aria-busy={task.busy}>
            {confirm}
          </button>
        </div>
      </form>
    </dialog>
  );
}

/** What going ahead will do, the gravest first. */
export function Consequences({ lines }: { lines: string[] }) {
  return (
    <ul class="consequences">
      {[...lines, "This cannot be undone."].map((line) => (
        <li key={line}>{line}</li>
      ))}
    </ul>
  );
}
