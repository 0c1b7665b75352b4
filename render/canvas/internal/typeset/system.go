package typeset

import (
	"io"
	"log"
	"log/slog"
	"os"
	"path/filepath"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/fontscan"
	"github.com/go-text/typesetting/language"

	"github.com/scoria/scoria/internal/cachedir"
	"github.com/scoria/scoria/internal/termtext"
)

// systemFonts finds characters among the installed fonts, which it scans when it is first asked.
type systemFonts struct {
	fonts     *fontscan.FontMap // nil until they are scanned
	found     map[systemQuery]*typeface
	typefaces map[*font.Font]*typeface
	// style is what fonts was last set to, without a character. Setting it again would rank all the fonts again.
	style  systemQuery
	script language.Script
}

var system systemFonts

type systemQuery struct {
	character rune
	// Few scripts come in more weights than two, and fontscan picks any font at all when the nearest weight lacks a character.
	bold, emoji bool
}

// find returns the typeface that is most likely to have a character, or nil.
func (s *systemFonts) find(q systemQuery) *typeface {
	if s.fonts == nil {
		s.open()
	}
	t, known := s.found[q]
	if !known {
		t = s.resolve(q)
		s.found[q] = t
	}
	return t
}

func (s *systemFonts) open() {
	s.fonts = fontscan.NewFontMap(log.New(io.Discard, "", 0))
	s.found = map[systemQuery]*typeface{}
	s.typefaces = map[*font.Font]*typeface{}
	if err := s.scan(); err != nil {
		slog.Warn(termtext.Line("text has characters that its font lacks, and the system's fonts cannot be used: " + err.Error()))
	}
}

func (s *systemFonts) scan() (err error) {
	defer recoverAsError(&err)
	folder, usable := indexFolder()
	if !usable { // fontscan gives up unless it can write its index
		folder, err = os.MkdirTemp("", "scoria-fonts")
		if err != nil {
			return err
		}
		defer os.RemoveAll(folder)
	}
	return s.fonts.UseSystemFonts(folder)
}

// indexFolder returns where the index of the system's fonts is kept, and whether it can be written.
func indexFolder() (folder string, usable bool) {
	cache := cachedir.Path("")
	if cache == "" {
		return "", false
	}
	folder = filepath.Join(cache, "fonts")
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return "", false
	}
	probe, err := os.CreateTemp(folder, "probe")
	if err != nil {
		return "", false
	}
	defer os.Remove(probe.Name())
	return folder, probe.Close() == nil
}

func (s *systemFonts) resolve(q systemQuery) *typeface {
	defer recoverAsError(new(error))
	style := systemQuery{bold: q.bold, emoji: q.emoji}
	script := language.LookupScript(q.character)
	if style != s.style || script != s.script {
		query := fontscan.Query{Families: []string{fontscan.SansSerif}}
		if q.emoji {
			query.Families[0] = fontscan.Emoji
		}
		if q.bold {
			query.Aspect.Weight = font.WeightBold
		}
		s.fonts.SetQuery(query)
		s.fonts.SetScript(script)
		s.style = style
		s.script = script
	}
	face := s.fonts.ResolveFace(q.character)
	if face == nil {
		return nil
	}
	t, known := s.typefaces[face.Font]
	if !known {
		t, _ = newTypeface(face.Font) // a damaged font is one that is not there
		s.typefaces[face.Font] = t
	}
	return t
}
