# TypeScript's grammar reads JavaScript too. JSX is unknown to it, and holds nothing that a Kafka client needs.
add_grammar(tree-sitter-typescript 0.23.2 0fdf63c35930a75885145d75ee63cb879da2d49db9bfe454bd8e60b08ba778a1
  FOLDER typescript)
