import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { HexAlphaColorPicker } from "vanilla-colorful/hex-alpha-color-picker.js";
import { assistant } from "../engine/engine";
import type { Value } from "../engine/table";
import { paintOf, type Stop, stopsOf, swatchOf } from "../model/gradient";
import { TextField } from "../widgets/TextField";
import { asText, type Field } from "./field";
import { Gradient } from "./Gradient";

const WHITE: Stop = { color: "#ffffff", at: 0 };

function Picker({ color, onPick }: { color: string; onPick: (color: string) => void }) {
  const [picker] = useState(() => new HexAlphaColorPicker());
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    holder.current?.append(picker);
    // Otherwise its first click would scroll it into view, from under the pointer.
    picker.scrollIntoView({ block: "nearest" });
  }, [picker]);
  useLayoutEffect(() => {
    picker.color = color;
    const hear = () => onPick(picker.color);
    picker.addEventListener("color-changed", hear);
    return () => picker.removeEventListener("color-changed", hear);
  });
  return <div ref={holder} />;
}

/**
 * The stops of a paint as the user wrote it. Where that has names such as `red`, the library spells
 * it on its own, since the scene's report knows nothing of a paint that the scene refuses.
 */
function useStops(own: Value | undefined): Stop[] | undefined {
  const [spelled, setSpelled] = useState<{ json: string; stops?: Stop[] }>();
  const plain = stopsOf(own);
  const json = plain || own === undefined ? "" : JSON.stringify({ size: 1, color: own });
  useEffect(() => {
    if (!json) return;
    assistant.call("report", { json, files: {} }).then(
      (levels) => setSpelled({ json, stops: stopsOf(levels[0]?.readings.color?.value) }),
      () => undefined,
    );
  }, [json]);
  return plain ?? (spelled?.json === json ? spelled.stops : undefined);
}

/** A colour that is picked for a paint of `none` is meant to be seen. */
function picked(color: string, stops: Stop[]): string {
  const isNone = stops.length === 1 && stops[0]?.color.slice(7) === "00";
  return isNone && color.slice(7) === "00" ? color.slice(0, 7) : color;
}

/** One colour, or the stops of a gradient. */
export function ColorControl(field: Field) {
  const { option, own, value, set } = field;
  const [isOpen, setOpen] = useState(false);
  const [wanted, select] = useState(0);
  const known = useStops(own) ?? stopsOf(value);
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
          <Picker color={stop.color} onPick={(color) => recolor(picked(color, stops))} />
        </div>
      )}
    </>
  );
}
