"""From texts to terms: the `Analyzer`, its options, its stopwords and its cache of words."""
