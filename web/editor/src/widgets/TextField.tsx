import { useState } from "preact/hooks";

interface Props {
  label: string;
  text: string;
  onCommit: (text: string) => void;
  id?: string;
  describedBy?: string;
  placeholder?: string;
  /** The id of a datalist. */
  list?: string;
  /** Commits each keystroke, and not only Enter and leaving. */
  isLive?: boolean;
  /** Hears the up and down arrows, as 1 or -1, or ten times that with Shift. */
  onNudge?: (steps: number) => void;
}

/** Commits what is being typed, as Enter would, for an action that does not move the focus. */
export function commitTyping(): void {
  document.querySelector("[data-typing=true]")?.dispatchEvent(new Event("change"));
}

export function TextField({ label, text, onCommit, onNudge, isLive, ...props }: Props) {
  const [typed, setTyped] = useState<string>();
  const onKeyDown = (event: KeyboardEvent) => {
    const steps = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (event.key === "Escape" && typed !== undefined) {
      event.preventDefault();
      setTyped(undefined);
    } else if (event.key === "Enter" && typed === text) {
      // No change event comes, but a value that was only inherited is now the user's own.
      onCommit(typed);
      setTyped(undefined);
    } else if (steps && onNudge && typed === undefined) {
      event.preventDefault();
      onNudge(event.shiftKey ? 10 * steps : steps);
    }
  };
  return (
    <input
      type="text"
      id={props.id}
      list={props.list}
      aria-label={label}
      aria-describedby={props.describedBy}
      placeholder={props.placeholder}
      autocomplete="off"
      spellcheck={false}
      data-typing={typed !== undefined}
      value={typed ?? text}
      onKeyDown={onKeyDown}
      onInput={({ currentTarget }) => (isLive ? onCommit : setTyped)(currentTarget.value)}
      onChange={({ currentTarget }) => {
        if (!isLive && currentTarget.value !== text) onCommit(currentTarget.value);
        setTyped(undefined);
      }}
      onBlur={() => setTyped(undefined)}
    />
  );
}
