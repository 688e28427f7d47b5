# A name is inconsistent only beside the other files' names, so the hooks read the whole set,
# given in `args`, whenever any document, term list or project is staged.
- &check
  id: termdesk
  name: Check terminology
  description: Reports things that go by more than one name.
  entry: termdesk check
  args: [.]
  language: python
  pass_filenames: false
  require_serial: true
  files: >-
    (?ix)\.(md|markdown|mdx|rst|rest|adoc|asciidoc|tex|ltx|txt|text|html?|xhtml|xml|dita|ditamap
    |bookmap|dbk|docbook|docx|docm|dotx|odt|epub|pdf|csv|tsv|xlsx|tbx|ya?ml|toml|termdesk)$
- <<: *check
  id: termdesk-fix
  name: Fix terminology
  description: Applies the term list and the chosen names, then reports what remains.
  entry: termdesk check --fix
