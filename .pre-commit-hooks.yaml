- id: schedule-designer-lint
  name: Check Logic Apps schedules
  description: Finds faults in the recurring triggers of Logic Apps and Power Automate files.
  entry: schedule-designer lint --skip-unrelated
  language: python
  files: (?i)\.(jsonc?|bicep|bicepparam|tf|tofu|tfvars|tftpl|tpl|tmpl|ya?ml|hcl)$
  # Files that give each other values are read, and fixed, in one run.
  require_serial: true
