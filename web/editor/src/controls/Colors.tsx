import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { HexAlphaColorPicker } from "vanilla-colorful/hex-alpha-color-picker.js";
import { paintOf, type Stop, stopsOf, swatchOf } from "../model/gradient";
import { TextField } from "../widgets/TextField";
import { asText, type Field } from "./field";
import { Gradient } from "./Gradient";

const WHITE: Stop = { color: "#ffffff", at: 0 };

function Picker({ color, onPick }: { color: string; onPick: (color: string) => void }) {
  const [picker] = useState(() => new HexAlphaColorPicker());
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => holder.current?.append(picker), [picker]);
  useLayoutEffect(() => {
    picker.color = color;
    const hear = () => onPick(picker.color);
    picker.addEventListener("color-changed", hear);
    return () => picker.removeEventListener("color-changed", hear);
  });
  return <div ref={holder} />;
}

/** One colour, or the stops of a gradient. */
export function ColorControl(field: Field) {
  const { option, own, value, set } = field;
  const [isOpen, setOpen] = useState(false);
  const [wanted, select] = useState(0);
  const known = stopsOf(own) ?? stopsOf(value);
  const stops = known ?? [WHITE];
  const index = Math.min(wanted, stops.length - 1);
  const stop = stops[index] ?? WHITE;
  const setStops = (next: Stop[], isGesture: boolean) => set(paintOf(next), isGesture);
  const recolor = (color: string) => setStops(stops.with(index, { ...stop, color }), true);
  const text = asText(field);
  return (
    <>
      <button
        type="button"
        class="swatch checker"
        aria-label={`Pick ${option.name}`}
        aria-expanded={isOpen}
        onClick={() => setOpen(!isOpen)}
      >
        <span style={{ background: known && swatchOf(known) }} />
      </button>
      <TextField {...text} placeholder="auto" />
      {isOpen && (
        <div class="below picker" role="group" aria-label={`${text.label} picker`}>
          {option.type !== "color" && (
            <Gradient stops={stops} selected={index} onSelect={select} onChange={setStops} />
          )}
          <Picker color={stop.color} onPick={recolor} />
        </div>
      )}
    </>
  );
}
