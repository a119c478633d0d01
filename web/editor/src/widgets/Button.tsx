import { Icon, type IconName } from "./Icon";

interface Props {
  label: string;
  onClick: () => void;
  icon?: IconName;
  /** Beside an icon, the label is only a tooltip unless this is set. */
  showsLabel?: boolean;
  hint?: string;
  isPrimary?: boolean;
  isPressed?: boolean;
  isDisabled?: boolean;
}

export function Button({ label, icon, showsLabel = !icon, hint, ...props }: Props) {
  // A button that disabled itself in earnest would drop the keyboard's focus.
  return (
    <button
      type="button"
      class={props.isPrimary ? "primary" : showsLabel ? "plain" : "quiet"}
      aria-label={label}
      aria-pressed={props.isPressed}
      aria-disabled={props.isDisabled}
      title={hint ?? (showsLabel ? undefined : label)}
      onClick={() => props.isDisabled || props.onClick()}
    >
      {icon && <Icon name={icon} />}
      {showsLabel && <span>{label}</span>}
    </button>
  );
}
