"""Scripts for keyboard shortcuts, and for keeping the focus."""

# In a field of the scenario, a browser's own undo would type an old value as a new edit. Other
# boxes keep it. Pasting is a paid feature of AG Grid, and Firefox fires `paste` only on the body.
SHORTCUTS = """<script>addEventListener("keydown", (event) => {
    const key = event.key?.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || event.altKey || !["z", "y"].includes(key)) return;
    const isBox = event.target.matches("input:read-write, textarea");
    if (isBox && !event.target.closest(".field")) return;
    if (event.target.closest(".cm-editor, .dialog")) return;
    event.preventDefault();
    emitEvent(key === "y" || event.shiftKey ? "redo" : "undo");
});
addEventListener("beforeinput", (event) => {
    if (event.inputType.startsWith("history") && event.target.closest(".field"))
        event.preventDefault();
});
addEventListener("paste", (event) => {
    const grid = document.activeElement.closest(".grid");
    if (!grid || document.activeElement.matches("input, textarea")) return;
    event.preventDefault();
    const detail = event.clipboardData.getData("text/plain");
    grid.dispatchEvent(new CustomEvent("pasted", { detail }));
})</script>"""

# A control that removes itself would drop the focus to the top of the page. It goes to the
# nearest thing that held the control, and not to a field, where a stray key would be an edit.
KEEP_FOCUS = """<script>{
    let holders = [];
    addEventListener("focusin", (event) => (holders = event.composedPath()));
    const isShown = (each) => each.isConnected && each.getClientRects?.().length > 0;
    const restore = () => {
        const isLost = [document.body, holders[0]].includes(document.activeElement);
        if (!holders.length || isShown(holders[0]) || !isLost) return;
        const holder = holders.find((each) => isShown(each) && each.closest(".stage"));
        if (!holder) return;
        if (!holder.hasAttribute("tabindex")) holder.tabIndex = -1;
        holder.focus({ preventScroll: true });
    };
    const changes = { childList: true, subtree: true, attributeFilter: ["class"] };
    new MutationObserver(restore).observe(document.body, changes);
}</script>"""
