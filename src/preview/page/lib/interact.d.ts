// The bundle exports nothing, and sets a global. These are the parts of it that the page uses.

export interface Dragged {
  target: SVGElement;
  clientX: number;
  clientY: number;
  /** Where the drag began. */
  clientX0: number;
  clientY0: number;
  altKey: boolean;
}

type Listener = (event: Dragged) => void;

interface Interactable {
  styleCursor(isOn: boolean): Interactable;
  draggable(options: { listeners: Record<"start" | "move" | "end", Listener> }): Interactable;
  on(type: "tap", listener: Listener): Interactable;
}

declare global {
  function interact(selector: string): Interactable;
}
