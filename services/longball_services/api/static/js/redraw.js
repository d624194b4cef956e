// However many things change within a frame, the page is drawn once.

let draw;
let due = false;

export function drawWith(drawPage) {
  draw = drawPage;
  draw();
}

export function redraw() {
  if (due) return;
  due = true;
  requestAnimationFrame(() => {
    due = false;
    draw();
  });
}
