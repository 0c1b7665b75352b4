package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/engine"
	"github.com/scoria/scoria/engine/scene"
	"github.com/scoria/scoria/engine/sound"
	"github.com/scoria/scoria/render/lit"
	"github.com/scoria/scoria/samples/dungeon/art"
)

// loadWorld runs in the background. Without a hero's file, the hero is the knight.
func loadWorld(l *engine.Loader, mixer *sound.Mixer, quality lit.Quality, heroFile string) (*world, error) {
	s, err1 := scene.New(l.Device, sceneConfig(quality))
	sounds, err2 := art.NewSounds()
	if err := errors.Join(err1, err2); err != nil {
		return nil, err
	}
	w := &world{device: l.Device, scene: s, camera: newCamera(&s.Camera), audio: &audio{Sounds: sounds, mixer: mixer}}
	l.Report(0.1, "Waking the dead")
	if err := w.addFighters(heroFile); err != nil {
		return nil, err
	}
	l.Report(0.3, "Laying the stones")
	if err := w.addLevel(); err != nil {
		return nil, err
	}
	l.Report(0.7, "Lighting the torches")
	if err := w.addEffects(); err != nil {
		return nil, err
	}
	w.restart()
	return w, nil
}

func (w *world) addFighters(heroFile string) error {
	capsule, err1 := lit.NewMesh(w.device, assets.Capsule(0.35, humanHeight, 8))
	sword, err2 := scene.NewModel(w.device, art.Sword())
	heroRig, err3 := w.loadHero(heroFile)
	skeletonRig, err4 := w.upload(art.Skeleton())
	kingRig, err5 := w.upload(art.King())
	if err := errors.Join(err1, err2, err3, err4, err5); err != nil {
		return err
	}
	w.capsule = capsule
	var err error
	w.hero, err = newHero(w, heroRig, sword)
	return errors.Join(err, w.addEnemies(skeletonRig, skeleton, maxSkeletons), w.addEnemies(kingRig, king, maxKings))
}

func (w *world) upload(data *assets.Model) (*rig, error) {
	model, err := scene.NewModel(w.device, data)
	if err != nil {
		return nil, err
	}
	return newRig(model)
}

func (w *world) loadHero(file string) (*rig, error) {
	if file == "" {
		return w.upload(art.Knight())
	}
	files, name, err := assets.Open(file)
	if err != nil {
		return nil, err
	}
	model, err := scene.LoadModel(w.device, files, name, assets.Limits{})
	if err != nil {
		return nil, err
	}
	r, err := newRig(model)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	return r, nil
}

func (w *world) addEnemies(r *rig, k kind, count int) error {
	for range count {
		e, err := newEnemy(w, r, k)
		if err != nil {
			return err
		}
		w.enemies = append(w.enemies, e)
	}
	return nil
}

// addLevel finds the level's parts by their names.
func (w *world) addLevel() error {
	model, err1 := scene.NewModel(w.device, art.Level())
	lighting, err2 := newLighting(w.device, w.scene)
	if err := errors.Join(err1, err2); err != nil {
		return err
	}
	w.lighting = lighting
	level := w.scene.Root().AddModel(model).SetLayers(scenery)
	facing, err := level.Material("facing")
	if err != nil {
		return err
	}
	facing.NoShadow = true // the walls behind it cast the same shadows, with a hundredth of the triangles
	for _, node := range slices.Collect(level.Children()) {
		lighting.furnish(node)
		switch node.Name() {
		case "solid":
			node.SetLayers(solid | scene.Collider).SetHidden(true)
		case "columns":
			node.SetLayers(columns | scene.Collider).SetHidden(true)
		case "gate":
			w.gates = append(w.gates, newGate(node))
		case "lift":
			w.lift = newLift(node)
		case "torch", "brazier", "lava":
			w.audio.play(w.audio.Fire, node.Position(), sound.PlayConfig{Loop: true, Radius: 1.5})
		}
	}
	slices.SortFunc(w.gates, func(a, b *hoist) int { return cmp.Compare(b.foot.Z(), a.foot.Z()) }) // as the hero meets them
	// The first query to come near a mesh builds its BVH, so let that be now.
	const everywhere = 1000
	w.hits = w.scene.Overlap(w.hits, mgl32.Vec3{}, everywhere, scenery)
	return nil
}

func (w *world) addEffects() error {
	effects, err1 := newEffects(w.device, w.scene.Root())
	ring, err2 := lit.NewMesh(w.device, assets.Torus(1, 0.025, 48))
	w.effects = effects
	glow := &lit.Material{Emission: soulColor.Mul(12), NoShadow: true}
	w.wave.ring = w.scene.Root().AddMesh(ring, glow).SetLayers(scenery)
	return errors.Join(err1, err2)
}
