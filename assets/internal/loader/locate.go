package loader

import (
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/scoria/scoria/assets/internal/quote"
)

// A Reference is the name of a file, as another file has it.
type Reference struct {
	// Spellings has what the name may mean, the likeliest first. An error is about the last.
	Spellings []string
	// From has the files whose folders it may be relative to.
	From      []string
	IsPicture bool
}

// maxFolders bounds how many of a path's last folders are tried.
const maxFolders = 8

// guesses lists where a file may be now, since exporters write paths of the artist's machine. First comes the path without
// its first folders, down to the name alone. Then come those that keep a folder, from above, as for textures beside a folder of models.
func (r Reference) guesses() []string {
	var below, above []string
	for _, spelling := range r.Spellings {
		elements := strings.FieldsFunc(spelling, func(c rune) bool { return c == '/' || c == '\\' })
		for first := max(len(elements)-1-maxFolders, 0); first < len(elements); first++ {
			tail := path.Join(elements[first:]...)
			below = append(below, tail)
			if r.IsPicture && first < len(elements)-1 && fs.ValidPath(tail) {
				above = append(above, "../"+tail, "../../"+tail)
			}
		}
	}
	return append(below, above...)
}

// Locate returns the name of the file that is referred to. It never leads out of the file system.
func (l *Loader) Locate(r Reference) (string, error) {
	var err error
	for _, spelling := range r.Spellings {
		var name string
		name, err = l.locateFromAny(r, strings.ReplaceAll(spelling, `\`, "/"))
		if err == nil {
			return name, nil
		}
	}
	for _, guess := range r.guesses() {
		if name, err := l.locateFromAny(r, guess); err == nil {
			return name, nil
		}
	}
	if last := r.Spellings[len(r.Spellings)-1]; IsMisencoded(last) {
		return "", fmt.Errorf("%s cannot be found, as the file that names it is not UTF-8; save that as UTF-8", quote.Name(last))
	}
	return "", err
}

// IsMisencoded reports whether a name has bytes that are not UTF-8, or the character that replaces those in JSON.
func IsMisencoded(name string) bool { return strings.ContainsRune(name, utf8.RuneError) }

func (l *Loader) locateFromAny(r Reference, reference string) (_ string, first error) {
	for _, from := range r.From {
		name, err := l.locateFrom(from, reference, r.IsPicture)
		if err == nil {
			return name, nil
		}
		first = cmp.Or(first, err)
	}
	return "", first
}

// locateFrom ignores letter case, as Windows does, and Unicode's forms, as macOS does.
func (l *Loader) locateFrom(from, reference string, isPicture bool) (string, error) {
	name := path.Join(path.Dir(from), reference)
	parents, below := ".", name
	for strings.HasPrefix(below, "../") && isPicture && l.hasOuterPictures() {
		parents, below = path.Join(parents, ".."), below[len("../"):]
	}
	if first, _, _ := strings.Cut(reference, "/"); first == "" || strings.HasSuffix(first, ":") || !fs.ValidPath(below) {
		return "", fmt.Errorf("%s lies outside the files that the loader was given", quote.Name(reference))
	}
	if _, err := fs.Stat(l.fsys, name); err == nil {
		return name, nil
	}
	found := parents
	for element := range strings.SplitSeq(below, "/") {
		folder := l.indexFolder(found)
		match := cmp.Or(folder.exact[element], folder.folded[fold(element)])
		if match == "" {
			return "", fmt.Errorf("%s: %w", quote.Name(name), fs.ErrNotExist)
		}
		found = path.Join(found, match)
	}
	return found, nil
}

// OuterPictures is how a file system says that it also has pictures whose names start with "../". It
// implements it on the file that it returns for ".", where a wrapper cannot hide it.
type OuterPictures interface {
	HasOuterPictures() bool
}

func offersOuterPictures(fsys fs.FS) bool {
	root, err := fsys.Open(".")
	if err != nil {
		return false
	}
	defer root.Close()
	offer, ok := root.(OuterPictures)
	return ok && offer.HasOuterPictures()
}

// A folderIndex maps exact and folded names to the names of a folder's entries.
type folderIndex struct{ exact, folded map[string]string }

func fold(name string) string {
	return norm.NFD.String(strings.ToLower(strings.ToUpper(norm.NFD.String(name))))
}

// indexFolder lists a folder once, however many files are looked up in it.
func (l *Loader) indexFolder(name string) folderIndex {
	l.mu.Lock()
	defer l.mu.Unlock()
	folder, known := l.folders[name]
	if known {
		return folder
	}
	folder = folderIndex{exact: map[string]string{}, folded: map[string]string{}}
	entries, _ := fs.ReadDir(l.fsys, name) // a folder that cannot be listed has no match
	for _, entry := range entries {
		folded := fold(entry.Name())
		folder.exact[entry.Name()] = entry.Name()
		folder.folded[folded] = cmp.Or(folder.folded[folded], entry.Name())
	}
	l.folders[name] = folder
	return folder
}
