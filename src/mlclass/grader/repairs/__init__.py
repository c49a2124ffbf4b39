"""Find the line at fault, by trying small edits of an answer until one makes it right."""
