package assets_test

import (
	"bytes"
	"image"
	"image/png"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	. "github.com/scoria/scoria/internal/test/gputest"
)

// objPainted loads a model whose one material has the statements.
func objPainted(t *testing.T, statements string) *assets.Model {
	t.Helper()
	return objLoad(t, "mtllib m.mtl\nusemtl a\n"+objSquare+"f 1 2 3", "art/m.mtl", "newmtl a\n"+statements,
		"art/old  wood #2.png", imagePNG(t, 1, 2, 3, 255), "art/maps/red.png", imagePNG(t, 200, 10, 20, 255),
		"art/leaf.png", imagePNG(t, 5, 90, 5, 255, 5, 90, 5, 0), "art/grey.png", imagePNG(t, 100, 100, 100, 255, 50, 50, 50, 255),
		"art/normal.png", imagePNG(t, 128, 128, 255, 255), "art/text.png", "text",
		"art/veil.png", imagePNG(t, 1, 2, 3, 100), "art/padded.png", imagePNG(t, 1, 2, 3, 0))
}

func TestMTLValues(t *testing.T) {
	type material = assets.Material
	for text, change := range map[string]func(*material){
		"Ka 1 1 1\nKs 1 1 1\nNi 1.5\nillum 2": func(*material) {},
		"Ks 0.5\nNs 250":                      func(m *material) { m.Roughness = 0.5 },
		"Ns 4000":                             func(m *material) { m.Roughness = 0 },
		"Ns 250\nPr 0.25":                     func(m *material) { m.Roughness = 0.25 },
		"Ns 250\nKs 0 0 0":                    func(*material) {},
		"Ns high\nKs 1 1":                     func(*material) {},
		"refl -type sphere grey.png":          func(*material) {},
		"Kd nan(ind) 0 0\nd -nan\nNs 1.#QNAN": func(*material) {},
		"d 0":                                 func(m *material) { m.Color[3], m.Alpha = 0, assets.Blended },
		"d 0\nmap_d lost.png":                 func(*material) {},
		"Kd 0.1 0.2 0.3 # note":               func(m *material) { m.Color = mgl32.Vec4{0.1, 0.2, 0.3, 1} },
		"\tKD\t0.5\r\n":                       func(m *material) { m.Color = mgl32.Vec4{0.5, 0.5, 0.5, 1} },
		"d -halo 0.25\nTr 0.25":               func(m *material) { m.Color[3], m.Alpha = 0.25, assets.Blended },
		"Tr 0.25":                             func(m *material) { m.Color[3], m.Alpha = 0.75, assets.Blended },
		"Tr 1":                                func(*material) {},
		"Kd spectral a.rfl":                   func(*material) {},
		"Kd 0 0 0\nmap_Kd lost.png":           func(*material) {},
		"Ke 4 2 0\nPr 0.3\nPm 7":              func(m *material) { m.Emission, m.Roughness, m.Metallic = mgl32.Vec3{4, 2, 0}, 0.3, 1 },
	} {
		want := material{Name: "a", Color: mgl32.Vec4{0.8, 0.8, 0.8, 1}, Roughness: 1, NormalScale: 1, OcclusionStrength: 1, Cutoff: 0.5, DoubleSided: true}
		change(&want)
		objEqual(t, *objParts(objPainted(t, text))[0].Material, want)
	}
}

func TestMTLTexturePaths(t *testing.T) {
	for text, red := range map[string]byte{
		`maps/red.png`: 200, `.\MAPS\\Red.PNG # note`: 200, `C:\Users\Zoë\maps\red.png`: 200, `maps/red.png -bm 2`: 200,
		`old  wood #2.png`: 1, `"old  wood #2.png"`: 1, `/home/zoe/old  wood #2.png`: 1, `../../../old  wood #2.png`: 1,
		`-blendu on -mm 0 1 -t 0 0 -texres 512 -s 1 old  wood #2.png`: 1,
	} {
		model := objPainted(t, "map_Kd "+text)
		if objWarnings(t, model); !t.Failed() {
			objEqual(t, model.Materials[0].ColorMap.Picture.Pix[0], red)
			objEqual(t, model.Materials[0].ColorMap.Transform, mgl32.Ident3())
		}
	}
	model := objPainted(t, "map_Kd lost.png\nmap_Ke text.png\nnorm ../../secret.png\nnewmtl b\nmap_Kd lost.png")
	objWarnings(t, model, "m.mtl:2: a constant value replaces a texture: art/lost.png", "art/text.png is not a PNG", "outside")
	objEqual(t, model.Materials[0].ColorMap, assets.Map{})
}

func TestMTLTextureOptions(t *testing.T) {
	m := objPainted(t, "Kd 0 0 0\nmap_Kd -s 2 3 1 -o 0.5 0.25 -clamp on leaf.png\nmap_Ke LEAF.png").Materials[0]
	// The file's (1, 1) goes to (2.5, 3.25), and both are flipped.
	objEqual(t, m.ColorMap.Transform.Mul3x1(mgl32.Vec3{1, 0, 1}), mgl32.Vec3{2.5, -2.25, 1})
	objEqual(t, [3]assets.Wrap{m.ColorMap.WrapU, m.ColorMap.WrapV, m.EmissionMap.WrapU}, [3]assets.Wrap{assets.ClampToEdge, assets.ClampToEdge, assets.Repeat})
	objEqual(t, [2]mgl32.Vec3{m.Color.Vec3(), m.Emission}, [2]mgl32.Vec3{{1, 1, 1}, {1, 1, 1}})
	if m.ColorMap.Picture != m.EmissionMap.Picture {
		t.Error("one file was decoded twice")
	}
}

func TestMTLMasks(t *testing.T) {
	for text, want := range map[string]struct {
		alpha assets.Alpha
		pix   []byte
	}{
		"map_Kd leaf.png":                          {assets.Cutout, []byte{5, 90, 5, 255, 5, 90, 5, 0}},
		"map_Kd veil.png":                          {assets.Blended, []byte{1, 2, 3, 100}},
		"map_Kd padded.png":                        {assets.Opaque, []byte{1, 2, 3, 0}},
		"d 0\nmap_Kd leaf.png\nmap_d leaf.png":     {assets.Cutout, []byte{5, 90, 5, 255, 5, 90, 5, 0}},
		"map_Kd leaf.png\nmap_d leaf.png":          {assets.Cutout, []byte{5, 90, 5, 255, 5, 90, 5, 0}},
		"map_Kd maps/red.png\nmap_d maps/red.png":  {assets.Opaque, []byte{200, 10, 20, 255}},
		"map_Kd maps/red.png\nmap_d grey.png":      {assets.Blended, []byte{200, 10, 20, 100, 200, 10, 20, 50}},
		"map_d -imfchan b maps/red.png":            {assets.Blended, []byte{255, 255, 255, 20}},
		"d 0.5\nmap_Kd grey.png\nmap_d ./leaf.png": {assets.Blended, []byte{100, 100, 100, 255, 50, 50, 50, 0}},
	} {
		m := objPainted(t, text).Materials[0]
		objEqual(t, m.Alpha, want.alpha)
		objEqual(t, m.ColorMap.Picture.Pix, want.pix)
	}
}

func TestMTLSurfaceMaps(t *testing.T) {
	m := objPainted(t, "map_Pr grey.png\nmap_Pm -imfchan r maps/red.png\nmap_Bump -bm 0.5 normal.png").Materials[0]
	objEqual(t, m.MetalRoughMap.Picture.Pix, []byte{255, 100, 200, 255, 255, 50, 200, 255})
	objEqual(t, [3]float32{m.Roughness, m.Metallic, m.NormalScale}, [3]float32{1, 1, 0.5})
	objEqual(t, m.NormalMap.Picture.Pix, []byte{128, 128, 255, 255})
	objEqual(t, objPainted(t, "norm grey.png\nbump normal.png").Materials[0].NormalMap.Picture.Pix[0], 100)

	// Blender writes roughness and metalness under these names.
	m = objPainted(t, "Ns 250\nmap_Ns grey.png\nmap_refl -imfchan r maps/red.png").Materials[0]
	objEqual(t, m.MetalRoughMap.Picture.Pix, []byte{255, 100, 200, 255, 255, 50, 200, 255})
	objEqual(t, [2]float32{m.Roughness, m.Metallic}, [2]float32{1, 1})
	objEqual(t, objPainted(t, "map_Ns maps/red.png\nmap_Pr grey.png").Materials[0].MetalRoughMap.Picture.Pix[1], 100)
}

func TestMTLHeightMaps(t *testing.T) {
	// White is four texels high, so this rises by 0.8 a texel to the right, and by 0.4 a texel downwards.
	heights := image.NewGray(image.Rect(0, 0, 3, 3))
	heights.Pix = []byte{0, 51, 102, 25, 76, 127, 51, 102, 153}
	var file bytes.Buffer
	Check(t, png.Encode(&file, heights))
	for _, c := range []struct {
		options string
		x       int
		want    mgl32.Vec3
	}{
		{x: 1, want: mgl32.Vec3{-0.8, 0.4, 1}},
		{x: 0, want: mgl32.Vec3{0.4, 0.4, 1}},
		{x: 0, want: mgl32.Vec3{-0.4, 0.4, 1}, options: "-clamp on"},
	} {
		model := objLoad(t, "mtllib m.mtl\n"+objSquare, "art/m.mtl", "newmtl a\nbump h.png -bm 2 "+c.options, "art/h.png", file.String())
		objWarnings(t, model)
		m := model.Materials[0]
		objEqual(t, m.NormalScale, 2)
		texel, want := m.NormalMap.Picture.NRGBAAt(c.x, 1), c.want.Normalize()
		wantNumbers(t, []float32{float32(texel.R)/127.5 - 1, float32(texel.G)/127.5 - 1, float32(texel.B)/127.5 - 1}, 0.005, want[:]...)
	}
}

func TestMTLRenamedWithItsModel(t *testing.T) {
	for _, libraries := range []string{"mtllib untitled.mtl", "mtllib b.mtl C:\\old.mtl", ""} {
		model := objLoad(t, libraries+"\nusemtl a\n"+objSquare+"f 1 2 3", "art/M.MTL", "newmtl a\nKd 0.25", "art/b.mtl", "")
		objWarnings(t, model)
		objEqual(t, objParts(model)[0].Material.Color[0], 0.25)
	}
	objEqual(t, objLoad(t, objSquare+"f 1 2 3", "art/m.mtl", "newmtl a").Materials, nil)
}

func TestMTLLibraries(t *testing.T) {
	const f = "\nf 1 2 3\n"
	model := objLoad(t, "mtllib my first.mtl LIB\\b.MTL # note\nmtllib D:\\c.mtl lost.mtl\nmtllib c.mtl\n"+objSquare+
		"usemtl Material #2"+f+"usemtl  dark  RED # note"+f+"usemtl c"+f+"usemtl lost"+f,
		"art/my first.mtl", "\ufeffnewmtl Material #1\nnewmtl Material #2\nKd 0.1", "art/lib/b.mtl", "newmtl Dark red\nKd 0.2\nmap_Kd a.png",
		"art/c.mtl", "newmtl c\nKd 0.3\nnewmtl Material #2\nKd 0.4", "art/lib/a.png", imagePNG(t, 1, 2, 3, 4))
	var greys []float32
	for _, part := range objParts(model) {
		greys = append(greys, part.Material.Color[0])
	}
	objEqual(t, greys, []float32{0.1, 0.2, 0.3, 0.8})
	objEqual(t, len(model.Materials), 5)
	objWarnings(t, model, "m.obj:2: default materials replace a library: art/lost.mtl")
}

func TestMTLMalformedStatementsAreIgnored(t *testing.T) {
	const good = "Kd 0.1 0.2 0.3\nd 0.5\nKe 1\n"
	for text, want := range map[string]string{
		"Kd red": `Kd is ignored: "red" is not a number`, "Kd 1 1": "Kd is ignored: a colour has one number or three",
		"d": "d is ignored: there are 0 numbers", "Ke inf": "Ke is ignored: a number is infinite", "Kd 1 nan 1": "Kd is ignored",
	} {
		model := objPainted(t, good+text)
		objWarnings(t, model, "m.mtl:5: "+want)
		objEqual(t, model.Materials[0].Color, mgl32.Vec4{0.1, 0.2, 0.3, 0.5})
		objEqual(t, model.Materials[0].Emission, mgl32.Vec3{1, 1, 1})
	}
	for _, option := range []string{"-s", "-o", "-bm", "-clamp", "-imfchan"} {
		model := objPainted(t, "norm "+option+" normal.png")
		objWarnings(t, model, "m.mtl:2: the texture option "+option)
		m := model.Materials[0]
		objEqual(t, m.NormalMap.Picture.Pix, []byte{128, 128, 255, 255})
		objEqual(t, m.NormalMap.Transform.Mul(m.NormalScale), mgl32.Ident3())
	}
	model := objPainted(t, "Kd 1\x00 0 0")
	objWarnings(t, model, "default materials replace a library: art/m.mtl:1: it is binary")
	objEqual(t, model.Triangles(), 1)
}

func FuzzMTL(f *testing.F) {
	f.Add("newmtl a\nKd 1 0 0\nKe 2\nd 0.5\nTr 0\nPr 1\nmap_Kd -s 1 2 -o 3 -clamp on a\nmap_d -imfchan m b\n")
	f.Add("newmtl b #1\r\nmap_Pr a\nmap_Pm C:\\x\\B # c\nbump a -bm 3e38\nnorm \\\n b\nmap_Ke -s 1 3e38 -o 1 3e38 a")
	f.Add("newmtl a\nNs 90\nKs 1\nmap_Ns a\nrefl -type sphere b\nmap_refl b\nbump -clamp on b\nd nan(ind)\n")
	a, b := imagePNG(f, 128, 128, 255, 255), imagePNG(f, 1, 2, 3, 4, 5, 6, 7, 8)
	f.Fuzz(func(t *testing.T, text string) {
		files := Files("m.obj", "mtllib m.mtl\nusemtl a\n"+objSquare, "m.mtl", text, "a", a, "b", b)
		model, err := assets.OBJLoad(files, "m.obj", assets.Limits{Bytes: 1 << 24})
		if err != nil {
			WantError(t, err, "m.mtl:", "Limits.Bytes")
			return
		}
		objCheck(t, model)
	})
}
