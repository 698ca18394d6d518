"""General mathematics, proved or cited. None of it mentions anything that the papers define."""
