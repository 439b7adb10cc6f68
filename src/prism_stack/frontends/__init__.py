"""Each front end translates input, paints and plays sound."""
