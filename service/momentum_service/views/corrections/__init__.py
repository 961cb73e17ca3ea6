"""What the GM corrects with: previews, summaries, menus and forms."""
