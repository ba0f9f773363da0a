// The browser's half of text_box.py. No update of the element touches the text: only `offer` can.
export default {
  template: `<q-input ref="qRef" :model-value="text" @update:model-value="type" />`,
  props: { start: String },
  emits: ["typed"],
  data() {
    return { text: this.start, keystrokes: 0 };
  },
  methods: {
    type(text) {
      this.text = text;
      this.$emit("typed", text, ++this.keystrokes);
    },
    offer(text, keystrokes) {
      if (keystrokes === this.keystrokes) this.text = text;
    },
  },
};
