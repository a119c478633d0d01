// What can be dragged on the picture: the selection's box, and its points.
import { isOneLayer, select, setValues, settingOf, target } from "../state/editing";
import { drag, nudge } from "../widgets/drag";
import {
  boxOrigin,
  layerAt,
  magnification,
  numbersOf,
  pivot,
  pose,
  scenePoint,
  snap,
} from "./geometry";
import { Handle } from "./Handle";
import { isDrawingPath, PathHandles } from "./Path";
import type { Point } from "./view";

const CORNERS = {
  "top left": [0, 0],
  "top right": [1, 0],
  "bottom left": [0, 1],
  "bottom right": [1, 1],
} as const;

function Box({ box }: { box: number[] }) {
  const [left = 0, top = 0, width = 0, height = 0] = box;
  const scale = magnification.value;
  const setBox = (...numbers: number[]) => setValues({ box: numbers }, { isGesture: true });
  const move = (x: number, y: number) => setBox(left + x, top + y, width, height);
  const grab = (down: PointerEvent) => {
    const from = scenePoint(down);
    if (down.button !== 0) return;
    let hasMoved = false;
    const follow = (event: PointerEvent) => {
      const to = scenePoint(event);
      const [x, y] = [snap(to.x - from.x), snap(to.y - from.y)];
      if ((hasMoved ||= x !== 0 || y !== 0)) move(x, y);
    };
    // A click picks a layer, as it does outside the box.
    drag(down, follow, () => hasMoved || select(layerAt(from) ?? target.value));
  };
  const resize = ([isRight, isBottom]: readonly number[], to: Point) => {
    const x = isRight ? left : Math.min(to.x, left + width - 1);
    const y = isBottom ? top : Math.min(to.y, top + height - 1);
    const [right, bottom] = [isRight ? to.x : left + width, isBottom ? to.y : top + height];
    setBox(x, y, Math.max(right - x, 1), Math.max(bottom - y, 1));
  };
  const area = { x: left * scale, y: top * scale, width: width * scale, height: height * scale };
  // Inside the only layer, a drag pans the view. Its outline still moves it.
  return (
    <>
      <rect {...area} class="outline" />
      <rect
        {...area}
        class={target.value === "top" ? "box" : "box solid"}
        role="button"
        tabindex={0}
        aria-label="Box. Arrow keys move it"
        onPointerDown={grab}
        onKeyDown={(event) => nudge(event, move)}
      />
      {Object.entries(CORNERS).map(([name, corner]) => (
        <Handle
          key={name}
          label={`Box, ${name}`}
          look={corner[0] === corner[1] ? "falling" : "rising"}
          at={{ x: left + corner[0] * width, y: top + corner[1] * height }}
          onMove={(to) => resize(corner, { x: snap(to.x), y: snap(to.y) })}
        />
      ))}
    </>
  );
}

function PointHandle(props: { name: string; label: string; usual: Point; space: DOMMatrix }) {
  const { name, label, usual, space } = props;
  if (!settingOf(name).applies) return null;
  const given = numbersOf(name);
  const [x = usual.x, y = usual.y] = given ?? [];
  return (
    <Handle
      label={label}
      look={given ? name : `${name} unset`}
      at={{ x, y }}
      space={space}
      onMove={(to) => setValues({ [name]: [to.x, to.y] }, { isGesture: true })}
      onDelete={() => setValues({ [name]: undefined })}
    />
  );
}

function PlaceHandles() {
  const box = settingOf("box").applies ? numbersOf("box") : undefined;
  const fromCorner = new DOMMatrix().translate(boxOrigin().x, boxOrigin().y);
  return (
    <>
      {box && <Box box={box} />}
      <PointHandle name="center" label="Pivot" usual={pivot()} space={fromCorner} />
      <PointHandle name="anchor" label="Anchor" usual={{ x: pivot().x, y: 0 }} space={pose()} />
    </>
  );
}

export function Handles() {
  if (!isOneLayer.value) return null;
  return (
    <svg class="handles" role="group" aria-label="Handles">
      {!isDrawingPath.value && <PlaceHandles />}
      <PathHandles />
    </svg>
  );
}
