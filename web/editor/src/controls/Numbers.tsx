import { clamp, type Measure, measureOf, reachOf, valueOf } from "../model/measure";
import { spell, titleOf } from "../model/options";
import { pictureSide } from "../state/preview";
import { Slider } from "../widgets/Slider";
import { TextField } from "../widgets/TextField";
import { asText, blankOf, type Field, helpId } from "./field";

export function NumberControl(field: Field) {
  const { option, own, value, set } = field;
  const unset: Measure = { number: 0, prefix: option.type === "trail" ? "+" : "", suffix: "" };
  const measure = measureOf(own) ?? measureOf(value) ?? unset;
  const reach = reachOf(option, measure.suffix, pictureSide.value);
  const slide = (number: number) => set(valueOf({ ...measure, number }), true);
  const highest = option.high > option.low && !measure.suffix ? option.high : reach.high;
  return (
    <>
      <Slider
        {...reach}
        label={titleOf(option.name)}
        describedBy={helpId(field)}
        value={measure.number}
        onSlide={slide}
      />
      <span class="number">
        <TextField
          {...asText(field)}
          text={spell(own ?? (typeof value === "number" ? +value.toFixed(2) : value))}
          placeholder={blankOf(option)}
          onNudge={(steps) => slide(clamp(measure.number + steps * reach.step, reach.low, highest))}
        />
      </span>
    </>
  );
}
