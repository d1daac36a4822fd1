// Sphinx's search splits a query with this, if it is defined. Its own would drop the star, and then "A" as too common.
var splitQuery = (query) => query.replace(/\b(a|ida)(\*|[ -]star\b)/gi, "$1star").split(/[^\p{L}\p{N}_]+/u).filter(Boolean);
