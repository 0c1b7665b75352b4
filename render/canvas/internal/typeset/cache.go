package typeset

import "strings"

const (
	// A generation of the cache takes generationBytes of text, or twice the longest recent text if that is more.
	generationBytes = 256 << 10
	// paragraphOverhead is how many bytes of text take the memory of a paragraph apart from its text.
	paragraphOverhead = 8
)

type cacheKey struct {
	font   *Font
	weight int
	text   string
}

// A cache holds shaped paragraphs in two generations. What is used moves to the young one,
// and when that is full, it takes the place of the old.
type cache struct {
	young, old generation

	// The rest is scratch memory. It goes with each generation, so that a huge text's does not stay.
	text       []byte
	renumbered paragraph
	line       Line
}

type generation struct {
	paragraphs    map[cacheKey]cacheEntry
	cost, longest int
}

// A cacheEntry has its own key, so that moving it copies no text.
type cacheEntry struct {
	key       cacheKey
	paragraph *paragraph
}

// reserve makes the cache large enough for all the paragraphs of a text.
func (c *cache) reserve(text string) {
	if len(text) > generationBytes/(2*paragraphOverhead) {
		c.young.longest = max(c.young.longest, len(text)+paragraphOverhead*strings.Count(text, "\n"))
	}
}

// find looks a text up with zeros for its digits, and does not keep it. Its result is valid until the next call.
func (c *cache) find(font *Font, weight int, text string) *paragraph {
	c.text = append(c.text[:0], text...)
	changed := false
	for i, character := range c.text {
		if isDigit(character) && character != '0' {
			c.text[i] = '0'
			changed = true
		}
	}
	p := c.findExact(font, weight, c.text)
	switch {
	case !changed:
		return p
	case p.anyDigits:
		c.renumbered.renumber(p, text)
		return &c.renumbered
	}
	c.text = append(c.text[:0], text...)
	return c.findExact(font, weight, c.text)
}

func (c *cache) findExact(font *Font, weight int, text []byte) *paragraph {
	// A conversion to a string allocates nothing while it is written inside the index.
	if entry, found := c.young.paragraphs[cacheKey{font: font, weight: weight, text: string(text)}]; found {
		return entry.paragraph
	}
	entry, found := c.old.paragraphs[cacheKey{font: font, weight: weight, text: string(text)}]
	if !found {
		entry.key = cacheKey{font: font, weight: weight, text: string(text)}
		entry.paragraph = shapeParagraph(entry.key.text, font, weight)
	}
	if c.young.cost > max(generationBytes, 2*c.young.longest, 2*c.old.longest) {
		*c = cache{old: c.young}
	}
	if c.young.paragraphs == nil {
		c.young.paragraphs = map[cacheKey]cacheEntry{}
	}
	c.young.paragraphs[entry.key] = entry
	c.young.cost += len(text) + paragraphOverhead
	return entry.paragraph
}
