import js from "@eslint/js";

export default [
  js.configs.recommended,
  {
    files: ["page/*.js"],
    // The scripts share one scope. TypeScript sees them all, so it is what checks that a name is defined.
    languageOptions: { sourceType: "script" },
    rules: { "no-undef": "off", "no-unused-vars": ["error", { vars: "local" }], eqeqeq: "error" },
  },
];
