// The browser's half of text_box.py. No update of the element touches the text: only `offer` can.
export default {
  template: `<q-input ref="qRef" :model-value="text" @update:model-value="type" @keydown="step" />`,
  props: { start: String, stepped: Boolean },
  emits: ["typed"],
  data() {
    return { text: this.start, keystrokes: 0 };
  },
  methods: {
    type(text) {
      this.text = text;
      this.$emit("typed", text, ++this.keystrokes);
    },
    step(event) {
      const change = { ArrowUp: 1, ArrowDown: -1 }[event.key];
      if (!this.stepped || !change || !/^-?\d*$/.test(this.text)) return;
      event.preventDefault();
      this.type(String(Number(this.text) + change));
    },
    offer(text, keystrokes) {
      if (keystrokes === this.keystrokes) this.text = text;
    },
  },
};
