formatter:
  page_width: 120

analyzer:
  language:
    strict-casts: true
    strict-inference: true

linter:
  rules:
    - always_declare_return_types
    - annotate_overrides
    - camel_case_types
    - curly_braces_in_flow_control_structures
    - empty_catches
    - non_constant_identifier_names
    - prefer_final_fields
    - prefer_final_locals
    - prefer_is_empty
    - prefer_single_quotes
    - unawaited_futures
    - unnecessary_this
