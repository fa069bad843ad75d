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
nav:
  - index.md
  - The model: [architecture.md, scenarios.md, models.md, runs.md]
  - Games: [checkers.md, games.md, records.md, openspiel.md]
  - Environments: [agent-programs.md, environments.md, policies.md, steering.md]
  - Data: [data-files.md, tables.md, over-time.md, recommendation.md, concepts.md, text.md, programs.md, language.md, speech.md]
  - Deep learning: [deep.md, language-agent.md]
  - Teaching: [course.md, classroom.md, labs.md]
  - Experiments: [experiments.md, studies.md]
  - Extending: [plugins.md, recipes.md, tutorial.md, writing-a-game.md, bitboards.md]
  - Writing a part:
      - roles/task.md
      - roles/measure.md
      - roles/hypothesis.md
      - roles/problem-generator.md
      - roles/performance-element.md
      - roles/critic.md
      - roles/learning-element.md
  - Reference: [reference/components.md, reference/api.md, reference/hooks.md, reference/checks.md, limits.md]
  - benchmarks.md
  - contributing.md
