package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/scoria/scoria/engine/scene"
)

// A move is something that a character does, for which its model has a clip.
type move int

const (
	idle move = iota
	walk
	run
	jump
	slash
	backhand
	chop
	flinch
	die
	moveCount
)

// Each tool and artist names clips and bones differently. These are the words to look for, the best first.
var (
	clipWords = [moveCount][]string{
		idle:     {"idle"},
		walk:     {"walk", "run"},
		run:      {"run", "walk"},
		jump:     {"jump_idle", "fall", "jump", "idle"},
		slash:    {"slice_horizontal", "slash", "attack", "punch"},
		backhand: {"slice_diagonal", "backhand", "slash", "attack", "punch"},
		chop:     {"chop", "slash", "attack", "punch"},
		flinch:   {"hit", "hurt", "idle"},
		die:      {"death", "die", "idle"},
	}
	spineWords     = []string{"spine", "chest", "torso"}
	rightHandWords = []string{"handslot.r", "righthand", "hand.r", "hand_r"}
	leftHandWords  = []string{"handslot.l", "lefthand", "hand.l", "hand_l"}
)

// A rig is a character's model, and its names for what the game uses.
type rig struct {
	model                      *scene.Model
	clips                      [moveCount]clip
	spine, rightHand, leftHand string
}

type clip struct {
	name    string
	seconds float32
}

func newRig(model *scene.Model) (*rig, error) {
	r := &rig{model: model}
	data, clipNames := model.Data(), model.Clips()
	for m, words := range clipWords {
		name, err := bestName("clip", clipNames, words)
		if err != nil {
			return nil, err
		}
		r.clips[m] = clip{name: name, seconds: data.Animations[slices.Index(clipNames, name)].Duration}
	}
	var bones []string
	for _, node := range data.Nodes {
		bones = append(bones, node.Name)
	}
	var err error
	r.spine, err = bestName("bone", bones, spineWords)
	if err != nil {
		return nil, err
	}
	r.leftHand, _ = bestName("bone", bones, leftHandWords) // it can do without
	r.rightHand, err = bestName("bone", bones, rightHandWords)
	return r, err
}

// bestName returns the shortest that has the first word that any has.
func bestName(kind string, names, words []string) (string, error) {
	for _, word := range words {
		matches := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !strings.Contains(strings.ToLower(name), word) })
		if len(matches) > 0 {
			return slices.MinFunc(matches, func(a, b string) int { return len(a) - len(b) }), nil
		}
	}
	return "", fmt.Errorf("a character needs a %s whose name has one of the words %q, and this one has %q", kind, words, names)
}
