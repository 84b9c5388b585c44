"""Links, class set-up, presenting and downloads."""
