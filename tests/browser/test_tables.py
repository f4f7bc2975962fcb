"""Tables in marimo, which gives them no style of its own."""

from playwright.sync_api import expect

from . import servers

TABLES = [
    "pw.simulate('rainbow', 5, progress=False)",
    "pw.compare('rainbow', 5, ['greedy', 'random'], progress=False)",
    "pw.analyze(pw.Game('canfield', 15), samples=1)",
    "pw.GAMES['canfield'].diff('corona')",
    "pw.lesson('canfield-klondike').result",
    "pw.gradebook({'Desk 1': pw.lesson('canfield-klondike').result})",
    "pw.LESSONS",
]
NOTEBOOK = """import marimo
app = marimo.App()
@app.cell
def _():
    import patience_widget as pw
    return (pw,)
""" + "".join(f"@app.cell\ndef _(pw):\n    {table}\n    return\n" for table in TABLES)
NARROWEST_SPACE = """table => {
    const box = cell => {
        const range = document.createRange();
        range.selectNodeContents(cell);
        return range.getBoundingClientRect();
    };
    return Math.min(...[...table.rows].flatMap(row => {
        const boxes = [...row.cells].filter(cell => cell.textContent).map(box);
        return boxes.slice(1).map((next, at) => next.left - boxes[at].right);
    }));
}"""


def test_the_columns_of_every_table_stand_apart(page):
    with servers.marimo("run", NOTEBOOK) as address:
        page.goto(address)
        tables = page.locator("table")
        expect(tables).to_have_count(len(TABLES))
        assert min(table.evaluate(NARROWEST_SPACE) for table in tables.all()) > 10
