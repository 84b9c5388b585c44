"""Links, presenting and downloads."""
