package main

import "slices"

// A language has all the text that the player sees.
type language struct {
	code, name  string
	rightToLeft bool

	title, play, settings, quit, paused, resume, giveUp, back      string
	language, quality, fullscreen, music, effects, keys, pressAKey string
	forwards, backwards, left, right, jump, attack, defaults       string
	lost, retry, won, time, wounds, king                           string
	unreadable, unsaved, leave, replace                            string
	// qualities is by lit.Quality.
	qualities []string
	// These are what to do next.
	goOn, fight, jumpLava, rideLift, escape string
}

var languages = []language{
	{
		code: "en", name: "English",
		title: "DUNGEON", play: "Play", settings: "Settings", quit: "Quit", paused: "Paused", resume: "Resume", giveUp: "Give up", back: "Back",
		language: "Language", quality: "Quality", fullscreen: "Fullscreen", music: "Music", effects: "Effects", keys: "Keys", pressAKey: "Press a key",
		forwards: "Forwards", backwards: "Backwards", left: "Left", right: "Right", jump: "Jump", attack: "Attack", defaults: "Restore the defaults",
		lost: "You have fallen", retry: "Try again", won: "You are free", time: "Seconds", wounds: "Wounds", king: "The Bone King",
		unreadable: "The settings cannot be read", unsaved: "The settings were not saved", leave: "Leave the file as it is", replace: "Replace the file",
		qualities: []string{"Automatic", "Low", "Medium", "High"},
		goOn:      "Find the way out", fight: "Defeat the dead", jumpLava: "Jump the lava", rideLift: "Ride the lift", escape: "Leave by the gate",
	},
	{
		code: "ar", name: "العربية", rightToLeft: true,
		title: "السرداب", play: "العب", settings: "الإعدادات", quit: "خروج", paused: "إيقاف مؤقت", resume: "متابعة", giveUp: "استسلام", back: "رجوع",
		language: "اللغة", quality: "الجودة", fullscreen: "ملء الشاشة", music: "الموسيقى", effects: "المؤثرات", keys: "المفاتيح", pressAKey: "اضغط على مفتاح",
		forwards: "إلى الأمام", backwards: "إلى الخلف", left: "يسار", right: "يمين", jump: "قفز", attack: "هجوم", defaults: "استعادة الافتراضي",
		lost: "لقد سقطت", retry: "حاول مرة أخرى", won: "أنت حر", time: "الثواني", wounds: "الجروح", king: "ملك العظام",
		unreadable: "تعذرت قراءة الإعدادات", unsaved: "لم يتم حفظ الإعدادات", leave: "اترك الملف كما هو", replace: "استبدل الملف",
		qualities: []string{"تلقائية", "منخفضة", "متوسطة", "عالية"},
		goOn:      "ابحث عن المخرج", fight: "اهزم الموتى", jumpLava: "اقفز فوق الحمم", rideLift: "اركب المصعد", escape: "اخرج من البوابة",
	},
}

var languageNames = func() (names []string) {
	for _, l := range languages {
		names = append(names, l.name)
	}
	return names
}()

// languageIndex is -1 for an unknown code.
func languageIndex(code string) int {
	return slices.IndexFunc(languages, func(l language) bool { return l.code == code })
}
