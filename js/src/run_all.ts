/**
 * Jupyter's Run All Cells selects the last cell, and scrolls to it before its output is there.
 * So a board that then appears in that cell has to bring itself into view.
 */
export function showIfLastCell(root: HTMLElement): void {
  const cell = root.closest(".jp-Cell.jp-mod-active");
  if (cell && !cell.nextElementSibling?.matches(".jp-Cell")) {
    root.scrollIntoView({ block: "nearest" });
  }
}
