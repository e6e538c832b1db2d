import js from "@eslint/js";

export default [
  js.configs.recommended,
  {
    rules: {
      // TypeScript checks names, and knows which ones a browser provides.
      "no-undef": "off",
      "eqeqeq": "error",
      "max-len": ["error", 100],
      "no-eval": "error",
      "no-var": "error",
      "prefer-const": "error",
      // Names and talk go into the page as text, never as markup.
      "no-restricted-properties": [
        "error",
        { property: "innerHTML" },
        { property: "outerHTML" },
        { property: "insertAdjacentHTML" },
      ],
    },
  },
];
