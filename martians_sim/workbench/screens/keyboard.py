"""What the page does for those who work it by keyboard."""

# A browser's own undo would type an old value into whichever field it last touched.
SHORTCUTS = """<script>addEventListener("keydown", (event) => {
    const key = event.key?.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || event.altKey || !["z", "y"].includes(key)) return;
    if (event.target.closest(".cm-editor, .dialog, .ag-cell-editor")) return;
    event.preventDefault();
    emitEvent(key === "y" || event.shiftKey ? "redo" : "undo");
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
