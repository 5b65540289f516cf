"""The rules in words: names, log lines, the rules page, and the editor of effects."""
