import { useId } from "preact/hooks";

interface Props<Name> {
  label: string;
  names: readonly Name[];
  chosen: string | undefined;
  onChoose: (name: Name) => void;
}

/** Radio buttons in a row. */
export function Segments<Name extends string>({ label, names, chosen, onChoose }: Props<Name>) {
  const group = useId();
  return (
    <div class="segments" role="radiogroup" aria-label={label}>
      {names.map((name) => (
        <label key={name}>
          <input
            type="radio"
            name={group}
            checked={name === chosen}
            onChange={() => onChoose(name)}
          />
          {name}
        </label>
      ))}
    </div>
  );
}
