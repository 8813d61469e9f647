# passk writes these files, so Prettier leaves them alone. Its JSON parser would ignore requirePragma.
requirePragma: true
overrides: [{files: "*.json", options: {parser: yaml}}]
