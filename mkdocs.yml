site_name: Fourfold
site_description: The learning-agent model, with all four parts swappable.
theme: readthedocs
extra_css: [manual.css]
validation:
  omitted_files: warn
  anchors: warn
markdown_extensions:
  - admonition
  - pymdownx.snippets: {check_paths: true}
  - pymdownx.superfences
plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [framework, plugins]
          options:
            allow_inspection: false
            docstring_style: null
            filters: ["!^_"]
            members_order: alphabetical
            separate_signature: true
            show_labels: false
            show_root_heading: true
            show_signature_annotations: true
            show_source: false
nav:
  - index.md
  - getting-started.md
  - "Learn: the model": [architecture.md, models.md]
  - "Learn: games": [checkers.md, games.md, records.md, openspiel.md]
  - "Learn: environments": [agent-programs.md, environments.md, policies.md, steering.md]
  - "Learn: examples": [concepts.md, tables.md, over-time.md, recommendation.md, text.md, language.md]
  - "Learn: speech and large models": [speech.md, deep.md, language-agent.md]
  - Teach: [course.md, classroom.md, labs.md, experiments.md, studies.md]
  - Extend: [plugins.md, tutorial.md, writing-a-game.md, bitboards.md, recipes.md, programs.md, contributing.md]
  - "Extend: each part":
      - roles/task.md
      - roles/measure.md
      - roles/hypothesis.md
      - roles/problem-generator.md
      - roles/performance-element.md
      - roles/critic.md
      - roles/learning-element.md
  - Look up:
      - scenarios.md
      - runs.md
      - data-files.md
      - reference/components.md
      - reference/api.md
      - reference/plugin-api.md
      - reference/hooks.md
      - reference/checks.md
      - limits.md
      - benchmarks.md
