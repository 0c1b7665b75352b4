package scene

import (
	"errors"
	"fmt"
	"slices"

	"github.com/scoria/scoria/assets"
)

// A clipLibrary is another model, whose clips an instance can play.
type clipLibrary struct {
	model  *Model
	prefix string
	// data and names are of the model's newest version.
	data  *assets.Model
	names []string
	// nodes has the instance's node for each of the library's, or -1.
	nodes []int
}

// A borrowedClip is one of a library's. Its channels are bound to the instance's nodes when it is first played.
type borrowedClip struct {
	library *clipLibrary
	source  *assets.Animation
	bound   *assets.Animation
}

// AddClips lets the node that AddModel returned play another model's clips, whose names get a prefix, which can be empty. Bones are matched
// by their names, and should have the same rest pose in both; those that have no match are left out. The clips follow saves of either file.
func (n Node) AddClips(from *Model, prefix string) error {
	in := n.data().instance
	if in == nil {
		return errNotAModel
	}
	if from == nil || from.Data() == nil {
		return errors.New("AddClips was given no model")
	}
	library := &clipLibrary{model: from, prefix: prefix}
	library.match(in.version)
	if len(library.names) == 0 {
		return errors.New("AddClips was given a model that has no clips")
	}
	for _, name := range library.names {
		if in.hasClip(prefix + name) {
			return fmt.Errorf("the model has a clip %q already; give AddClips another prefix", prefix+name)
		}
	}
	if err := library.checkMatch(in.version); err != nil {
		return err
	}
	in.libraries = append(in.libraries, library)
	in.listClipsOf(library)
	return nil
}

// match reads the library's newest version, and pairs its nodes with a model's. Those that share a name are paired in order.
func (l *clipLibrary) match(v *modelVersion) {
	l.data, l.names = l.model.dataAndClips()
	byName := map[string][]int{}
	for i := range v.Nodes {
		byName[v.Nodes[i].Name] = append(byName[v.Nodes[i].Name], i)
	}
	l.nodes = slices.Repeat([]int{-1}, len(l.data.Nodes))
	for i := range l.nodes {
		name := l.data.Nodes[i].Name
		if same := byName[name]; name != "" && len(same) > 0 {
			l.nodes[i] = same[0]
			byName[name] = same[1:]
		}
	}
}

// checkMatch returns an error if the clips would move nothing.
func (l *clipLibrary) checkMatch(v *modelVersion) error {
	missing := ""
	for _, clip := range l.data.Animations {
		for _, c := range clip.Channels {
			if l.nodes[c.Node] >= 0 {
				return nil
			}
			missing = l.data.Nodes[c.Node].Name
		}
	}
	return errors.Join(errors.New("the clips move none of the model's bones"), v.checkBone(missing))
}

func (in *modelInstance) listClipsOf(l *clipLibrary) {
	if in.borrowed == nil {
		in.borrowed = map[string]*borrowedClip{}
	}
	for i, name := range l.names {
		if !in.hasClip(l.prefix + name) {
			in.borrowed[l.prefix+name] = &borrowedClip{library: l, source: l.data.Animations[i]}
		}
	}
}

func (in *modelInstance) hasClip(name string) bool {
	return in.version.animations[name] != nil || in.borrowed[name] != nil
}

func (in *modelInstance) checkClip(name string) error {
	if in.hasClip(name) {
		return nil
	}
	names := slices.Clone(in.version.clips)
	for _, l := range in.libraries {
		for _, other := range l.names {
			names = append(names, l.prefix+other)
		}
	}
	return notInModel("clip", name, names)
}

// clip returns one whose channels have the indices of the instance's nodes, or nil.
func (in *modelInstance) clip(name string) *assets.Animation {
	b := in.borrowed[name]
	if b == nil {
		return in.version.animations[name]
	}
	if b.bound == nil {
		b.bound = b.library.bind(b.source, in.version.Model)
	}
	return b.bound
}

// bind copies a clip's channels, which go on sharing their keys.
func (l *clipLibrary) bind(clip *assets.Animation, to *assets.Model) *assets.Animation {
	bound := &assets.Animation{Name: clip.Name, Duration: clip.Duration}
	for _, c := range clip.Channels {
		count := componentCount(&c, l.data)
		c.Node = l.nodes[c.Node]
		if c.Node >= 0 && componentCount(&c, to) == count {
			bound.Channels = append(bound.Channels, c)
		}
	}
	return bound
}

// syncWithLibraries applies those that have been saved.
func (in *modelInstance) syncWithLibraries() {
	if slices.ContainsFunc(in.libraries, func(l *clipLibrary) bool { return l.model.Data() != l.data }) {
		in.rebindClips()
	}
}

// rebindClips carries what is playing over to new versions of the model and its libraries, by name.
func (in *modelInstance) rebindClips() {
	in.pose = slotValues{}
	in.sums = slotValues{}
	clear(in.borrowed)
	for _, l := range in.libraries {
		l.match(in.version)
		in.listClipsOf(l)
	}
	for _, l := range in.layers {
		l.rebind()
	}
	in.rootMotion.rebind(in.version)
}
