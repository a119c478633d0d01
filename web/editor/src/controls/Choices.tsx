import { spell, titleOf } from "../model/options";
import { Segments } from "../widgets/Segments";
import { type Field, helpId } from "./field";

const LETTERS_IN_A_ROW = 16;

export function SwitchControl(field: Field) {
  const { own, value, set, id } = field;
  return (
    <input
      type="checkbox"
      role="switch"
      id={id}
      aria-describedby={helpId(field)}
      checked={spell(own ?? value) === "true"}
      onChange={(event) => set(event.currentTarget.checked)}
    />
  );
}

export function ChoiceControl(field: Field) {
  const { option, own, value, set, id } = field;
  const chosen = [own, value].map(spell).find((name) => option.choices.includes(name));
  if (option.name === "kind" || option.choices.join("").length <= LETTERS_IN_A_ROW) {
    const label = titleOf(option.name);
    return <Segments label={label} names={option.choices} chosen={chosen} onChoose={set} />;
  }
  return (
    <select
      id={id}
      aria-describedby={helpId(field)}
      value={chosen ?? ""}
      onChange={(event) => set(event.currentTarget.value || undefined)}
    >
      {!chosen && <option value="">auto</option>}
      {option.choices.map((name) => (
        <option key={name}>{name}</option>
      ))}
    </select>
  );
}

export function ChoicesControl({ option, own, set }: Field) {
  const chosen = spell(own).split(",");
  const toggle = (toggled: string) => {
    const names = option.choices.filter((name) => chosen.includes(name) !== (name === toggled));
    set(names.join() || undefined);
  };
  return (
    <div class="segments" role="group" aria-label={titleOf(option.name)}>
      {option.choices.map((name) => (
        <label key={name}>
          <input type="checkbox" checked={chosen.includes(name)} onChange={() => toggle(name)} />
          {name}
        </label>
      ))}
    </div>
  );
}
