add_grammar(tree-sitter-java 0.23.5 6b6c1b62605f9d8bb80efd2ebe5951a87b182faafa3eeb67c460a667818551b6)
add_grammar(@tree-sitter-grammars/tree-sitter-kotlin 1.1.0
  28916be3fdb0487dbd4fd0ea62281f969f15cab2bf13132ceb18d2fb167aa697)
