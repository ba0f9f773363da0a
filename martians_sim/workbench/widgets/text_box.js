// The browser's half of text_box.py. No update of the element touches the text: only `offer` can.
export default {
  template: `<q-input ref="qRef" :model-value="text" @update:model-value="type" @keydown="press">
    <template v-if="buttons" #prepend><span class="step" aria-hidden="true" @click="step(-1)">−</span></template>
    <template v-if="buttons" #append><span class="step" aria-hidden="true" @click="step(1)">+</span></template>
  </q-input>`,
  props: { start: String, stepped: Boolean, buttons: Boolean, least: Number, most: Number },
  emits: ["typed"],
  data() {
    return { text: this.start, keystrokes: 0 };
  },
  methods: {
    type(text) {
      this.text = text;
      this.$emit("typed", text, ++this.keystrokes);
    },
    press(event) {
      const change = { ArrowUp: 1, ArrowDown: -1 }[event.key];
      if (!this.stepped || !change) return;
      event.preventDefault();
      this.step(change);
    },
    step(change) {
      if (!/^-?\d*$/.test(this.text)) return;
      const next = (Number(this.text) || 0) + change;
      this.type(String(Math.min(this.most ?? Infinity, Math.max(this.least ?? -Infinity, next))));
    },
    offer(text, keystrokes) {
      if (keystrokes === this.keystrokes) this.text = text;
    },
  },
};
