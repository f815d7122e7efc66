package print

import (
	"bytes"
	"errors"
	"fmt"
	"iter"
	"os"
	"slices"
	"strings"
	"sync"
	"unicode"

	"codeberg.org/go-fonts/liberation/liberationsansbold"
	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/norm"
)

// A face is a TrueType font. Its methods are safe for concurrent use.
type face struct {
	name string // for errors
	data []byte
	font *sfnt.Font
	// digitHeight is the height of a digit, as a share of the type size.
	digitHeight float64
	letters     sync.Map // of rune to letter
}

// em is the size that glyphs are measured at, large enough to round nothing.
const em = fixed.Int26_6(2048 << 6)

const largestFont = 64 << 20

// loadFaces returns the fonts of the settings. A publisher's font with no bold
// of its own serves as both.
func loadFaces(s *Settings) (regular, bold *face, err error) {
	regular, err = loadFace(s.font, liberationsansregular.TTF)
	if err != nil {
		return nil, nil, err
	}
	if s.font != "" && s.boldFont == "" {
		return regular, regular, nil
	}
	bold, err = loadFace(s.boldFont, liberationsansbold.TTF)
	return regular, bold, err
}

// loadFace reads the font at path, or the built-in one if there is no path.
func loadFace(path string, builtIn []byte) (*face, error) {
	if path == "" {
		return parseFace("the built-in font", builtIn)
	}
	info, err := os.Stat(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the font: %w", err)
	}
	if !info.Mode().IsRegular() || info.Size() > largestFont {
		return nil, fmt.Errorf("the font %s must be a file of at most 64 MiB", path)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the font: %w", err)
	}
	return parseFace("the font "+path, data)
}

func parseFace(name string, data []byte) (*face, error) {
	// The PDF library embeds neither PostScript outlines nor collections.
	if !bytes.HasPrefix(data, []byte("\x00\x01\x00\x00")) && !bytes.HasPrefix(data, []byte("true")) {
		return nil, fmt.Errorf("%s is not TrueType: use a .ttf file, not .otf, .ttc or .woff", name)
	}
	parsed, err := sfnt.Parse(data)
	if err != nil {
		return nil, fmt.Errorf("%s is damaged: %w", name, err)
	}
	f := &face{name: name, data: data, font: parsed}
	if err := f.check("0123456789"); err != nil {
		return nil, err
	}
	bounds, _, err := parsed.GlyphBounds(nil, f.letter('8').glyph, em, font.HintingNone)
	if err != nil {
		return nil, fmt.Errorf("%s is damaged: %w", name, err)
	}
	// Round digits overshoot the line as far below as above. Y grows downwards.
	f.digitHeight = -float64(bounds.Min.Y+bounds.Max.Y) / float64(em)
	return f, nil
}

// A letter is a glyph, which is 0 if the font lacks it, and its width as a
// share of the type size.
type letter struct {
	glyph   sfnt.GlyphIndex
	advance float64
}

func (f *face) letter(r rune) letter {
	if known, ok := f.letters.Load(r); ok {
		return known.(letter)
	}
	// A letter that cannot be read counts as missing, and is reported when it is drawn.
	glyph, _ := f.font.GlyphIndex(nil, r)
	advance, _ := f.font.GlyphAdvance(nil, glyph, em, font.HintingNone)
	l := letter{glyph: glyph, advance: float64(advance) / float64(em)}
	f.letters.Store(r, l)
	return l
}

// shapedScripts run from right to left, or join and reorder their letters. Text
// is set one letter after another, which would print them wrongly.
var shapedScripts = []*unicode.RangeTable{
	unicode.Arabic, unicode.Hebrew, unicode.Syriac, unicode.Thaana, unicode.Devanagari, unicode.Bengali,
	unicode.Gurmukhi, unicode.Gujarati, unicode.Oriya, unicode.Tamil, unicode.Telugu, unicode.Kannada,
	unicode.Malayalam, unicode.Sinhala, unicode.Tibetan, unicode.Myanmar, unicode.Khmer,
}

// check reports the first letter of a line that cannot be printed.
func (f *face) check(text string) error {
	const lastEmbeddable = 0xffff // by the PDF library
	for _, r := range text {
		switch {
		case unicode.IsControl(r) || r == unicode.ReplacementChar || r > lastEmbeddable:
			return fmt.Errorf("%.40q has %q, which cannot be printed", text, r)
		case r > unicode.MaxLatin1 && unicode.In(r, shapedScripts...):
			return fmt.Errorf("%.40q has %q: scripts that join or run from right to left cannot be set", text, r)
		case f.letter(r).glyph == 0:
			return fmt.Errorf("%.40q has %q, which %s lacks: name another with the key font of a plan's [book]",
				text, r, f.name)
		}
	}
	return nil
}

// A style is a face at a size.
type style struct {
	face *face
	size float64
}

func (s style) width(text string) (width float64) {
	for _, r := range norm.NFC.String(text) {
		width += s.face.letter(r).advance * s.size
	}
	return width
}

// leading is the distance from one line to the next.
func (s style) leading() float64 { return 1.35 * s.size }

// shrunk returns the style at the size that fits text into width, but no
// smaller than least.
func (s style) shrunk(text string, width, least float64) style {
	s.size = max(least, s.size*min(1, width/s.width(text)))
	return s
}

// wrap breaks a paragraph into lines at its spaces, and inside any word that is
// wider than a line. A space that does not break stays inside its word.
func (s style) wrap(paragraph string, width float64) []string {
	var lines []string
	line := ""
	for word := range splitWords(paragraph) {
		if line != "" && s.fits(line+" "+word, width) {
			line += " " + word
			continue
		}
		if line != "" {
			lines = append(lines, line)
		}
		line = ""
		for _, r := range word {
			if line != "" && !s.fits(line+string(r), width) {
				lines, line = append(lines, line), ""
			}
			line += string(r)
		}
	}
	if line != "" {
		lines = append(lines, line)
	}
	return lines
}

// wrapEvenly breaks a heading into as many lines as wrap does, of lengths that
// are as alike as its words allow.
func (s style) wrapEvenly(heading string, width float64) []string {
	lines, widestWord := s.wrap(heading, width), 0.0
	for word := range splitWords(heading) {
		widestWord = max(widestWord, s.width(word))
	}
	for width -= s.size / 2; len(lines) > 1 && width >= widestWord; width -= s.size / 2 {
		narrower := s.wrap(heading, width)
		if len(narrower) > len(lines) {
			break
		}
		lines = narrower
	}
	return lines
}

// splitWords splits text at the spaces where a line may break.
func splitWords(text string) iter.Seq[string] {
	return strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(" \t\r\n", r) })
}

// fits allows for the rounding in [style.shrunk].
func (s style) fits(text string, width float64) bool { return s.width(text) <= width+1e-6 }

// clip cuts text to one line, and marks the cut.
func (s style) clip(text string, width float64) string {
	if s.fits(text, width) {
		return text
	}
	letters := []rune(text)
	for len(letters) > 0 && !s.fits(string(letters)+"...", width) {
		letters = letters[:len(letters)-1]
	}
	return strings.TrimSpace(string(letters)) + "..."
}

// A curve is a piece of a glyph's outline: a move or a straight line to one
// point, or a quadratic Bézier curve through two.
type curve struct {
	op     sfnt.SegmentOp
	points []point
}

// outline returns the shapes of a label's letters, placed on the sheet.
func (l *label) outline() ([]curve, error) {
	var curves []curve
	x, scale := l.at.x, l.size/float64(em)
	for _, r := range l.text {
		segments, err := l.face.font.LoadGlyph(nil, l.face.letter(r).glyph, em, nil)
		if err != nil {
			return nil, fmt.Errorf("%s is damaged: %w", l.face.name, err)
		}
		if slices.ContainsFunc(segments, func(s sfnt.Segment) bool { return s.Op == sfnt.SegmentOpCubeTo }) {
			return nil, errors.New(l.face.name + " is not TrueType")
		}
		for _, segment := range segments {
			arguments := segment.Args[:1]
			if segment.Op == sfnt.SegmentOpQuadTo {
				arguments = segment.Args[:2]
			}
			c := curve{op: segment.Op}
			for _, p := range arguments {
				c.points = append(c.points, point{x: x + float64(p.X)*scale, y: l.at.y + float64(p.Y)*scale})
			}
			curves = append(curves, c)
		}
		x += l.width(string(r))
	}
	return curves, nil
}
