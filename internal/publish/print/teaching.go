package print

import (
	"cmp"
	"slices"
	"strings"

	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/internal/teach/words"
)

// topic sets some text under a heading, which never ends a page.
func (f *flow) topic(heading, text string) {
	regular, bold := f.proseStyle(), f.styled(f.bold, 10.5)
	f.need(min(float64(1+len(regular.wrap(text, f.body(1).width)))*regular.leading(), f.body(1).height/3))
	f.paragraph(bold, 0, heading)
	f.used -= bold.leading() / 2
	f.paragraph(regular, 0, text)
}

// addRulesOf gives the rules of each kind among some puzzles.
func (f *flow) addRulesOf(entries []*entry) {
	var given []string
	for _, e := range entries {
		kind := e.Puzzle.Kind()
		text := cmp.Or(f.words[word(kind.String()+rulesSuffix)], strings.Join(words.Rules(e.Puzzle.Rules), " "))
		if !slices.Contains(given, text) {
			given = append(given, text)
			f.topic(f.kindName(kind), text)
		}
	}
}

// addLessons teaches each technique that some puzzles use, and no earlier ones did.
func (f *flow) addLessons(entries []*entry) {
	title := f.say(wordLessons)
	for _, t := range catalog.All() {
		user := slices.IndexFunc(entries, func(e *entry) bool { return e.Tags.Uses(t) })
		if f.taught[t] || user < 0 {
			continue
		}
		f.taught[t] = true
		if title != "" {
			f.used += f.proseStyle().leading()
			f.need(8 * f.proseStyle().leading())
			f.paragraph(f.titleStyle(15), 0, title)
			title = ""
		}
		lesson := t.LessonFor(entries[user].Puzzle.Kind())
		f.topic(f.techniqueName(t, lesson.Name), cmp.Or(f.words[word(t.String()+lessonSuffix)], lesson.Text))
	}
}

func (c *composition) hasHints() bool {
	return slices.ContainsFunc(c.entries, func(e *entry) bool { return len(e.Hint) > 0 })
}

func (c *composition) addHints() {
	if !c.hasHints() {
		return
	}
	if !c.booklet {
		c.finishLeaf()
	}
	c.listNextPage(c.say(wordHints))
	f := c.startFlow(c.say(wordHints))
	f.paragraph(c.proseStyle(), 0, c.say(wordHintsIntro))
	f.used += c.proseStyle().size / 2

	regular, bold := c.styled(c.regular, 9.5), c.styled(c.bold, 9.5)
	indent := bold.width(c.name(c.entries[len(c.entries)-1])) + bold.size
	for _, e := range c.entries {
		for i, step := range e.Hint {
			text := c.say(wordHint, step.Filled, step.Sentence, step.Moves)
			text = strings.Replace(text, "With 1 cells ", "With 1 cell ", 1) // A killer starts with none.
			lines := 1 + len(regular.wrap(text, c.body(1).width-indent))
			f.need(min(float64(lines)*regular.leading(), c.body(1).height/3))
			if i == 0 {
				e.hintPage = len(c.pages)
			}
			number := ""
			if i == 0 || f.used == 0 {
				number = c.name(e)
			}
			// A run of one technique has one heading, and the key step its own.
			if number != "" || i == len(e.Hint)-1 || step.Name != e.Hint[i-1].Name {
				technique := bold.clip(c.techniqueName(step.Technique, step.Name), c.body(1).width-indent)
				f.block(bold.leading(), func(s *sheet, place box) {
					s.text(bold, place.x, place.y+bold.size, left, number)
					s.text(bold, place.x+indent, place.y+bold.size, left, technique)
				})
			}
			f.paragraph(regular, indent, text)
		}
	}
}
