package ninefold

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var (
	docLink     = regexp.MustCompile(`\]\(([^):]*?)(#[^)]*)?\)`)
	docHeading  = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInAnchor = regexp.MustCompile(`[^\w -]`)
)

func TestLinksInTheDocsLeadSomewhere(t *testing.T) {
	for _, pattern := range []string{"*.md", "docs/*.md", "docs/reference/*.md"} {
		pages, _ := filepath.Glob(pattern) // The patterns are sound.
		for _, page := range pages {
			text, err := os.ReadFile(page)
			if err != nil {
				t.Fatal(err)
			}
			for _, link := range docLink.FindAllStringSubmatch(string(text), -1) {
				target := page
				if link[1] != "" {
					target = filepath.Join(filepath.Dir(page), link[1])
				}
				if _, err := os.Stat(target); err != nil || link[2] != "" && !hasAnchor(target, link[2][1:]) {
					t.Errorf("%s: the link to %s%s leads nowhere", page, link[1], link[2])
				}
			}
		}
	}
}

func hasAnchor(page, anchor string) bool {
	text, _ := os.ReadFile(page) // What cannot be read has no anchors.
	for _, heading := range docHeading.FindAllStringSubmatch(string(text), -1) {
		if strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(heading[1]), ""), " ", "-") == anchor {
			return true
		}
	}
	return false
}
