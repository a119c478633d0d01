// A fixed list of numbers, whose parts the option's placeholder names: X,Y,BLUR or PX[,GAIN].
import type { Option, Value } from "../engine/table";
import { measureOf, type Reach, reachOf, tidy } from "../model/measure";
import { numberOrText, spell, titleOf } from "../model/options";
import { pictureSide } from "../state/preview";
import { Slider } from "../widgets/Slider";
import { TextField } from "../widgets/TextField";
import { blankOf, type Field, helpId } from "./field";

/** Types whose numbers are places, which are typed or dragged on the picture and never slid. */
const PLACES = new Set(["size", "point", "box"]);

export function partsOf({ placeholder, type }: Option): string[] {
  if (type === "size") return ["W", "H"];
  return /^[A-Z]+(\[?,[A-Z]+\]?)+$/.test(placeholder) ? (placeholder.match(/[A-Z]+/g) ?? []) : [];
}

const isOptional = (option: Option, part: string) => option.placeholder.includes(`[,${part}`);

function itemsOf({ own, value }: Field): Value[] {
  if (Array.isArray(own)) return own;
  if (Array.isArray(value)) return value;
  const text = spell(own ?? value);
  return text ? text.split(",").map(numberOrText) : [];
}

function reachOfPart(option: Option, part: string): Reach {
  if (option.type === "vector") return { low: -1, high: 1, step: 0.01 };
  const type = isOptional(option, part) ? "amount" : option.isPixels ? "pixels" : "share";
  const reach = reachOf({ ...option, type, low: 0, high: 0 }, "", pictureSide.value);
  return /^[XY]$/.test(part) ? { ...reach, low: -reach.high } : reach;
}

function Part({ field, name, index }: { field: Field; name: string; index: number }) {
  const { option, set } = field;
  const items = itemsOf(field);
  const needed = partsOf(option).filter((part) => !isOptional(option, part)).length;
  const put = (item: Value, isGesture = false) => {
    const length = Math.max(items.length, needed, index + 1);
    set(
      Array.from({ length }, (_, i) => (i === index ? item : (items[i] ?? 0))),
      isGesture,
    );
  };
  const clear = () => set(index < needed ? undefined : items.slice(0, index));
  const label = `${titleOf(option.name)} ${name.toLowerCase()}`;
  const number = measureOf(items[index])?.number ?? 0;
  const reach = reachOfPart(option, name);
  const isPlace = PLACES.has(option.type);
  return (
    <span class={isPlace ? "part" : "part sliding"}>
      <span aria-hidden="true">{name.toLowerCase()}</span>
      {!isPlace && <Slider {...reach} label={label} value={number} onSlide={(n) => put(n, true)} />}
      <TextField
        id={index === 0 ? field.id : undefined}
        label={label}
        describedBy={helpId(field)}
        text={typeof items[index] === "number" ? String(+number.toFixed(2)) : spell(items[index])}
        placeholder={blankOf(option)}
        onCommit={(text) => (text.trim() ? put(numberOrText(text)) : clear())}
        onNudge={(steps) => put(tidy(number + steps * (isPlace ? 1 : reach.step)), true)}
      />
    </span>
  );
}

export function TupleControl(field: Field) {
  return (
    <span class="parts">
      {partsOf(field.option).map((name, index) => (
        <Part key={name} field={field} name={name} index={index} />
      ))}
    </span>
  );
}
