-- What each traveller says. NAME stands for the player's. Only Japanese needs a font of its own: fonts/kana.bdf.

return {
  {
    spr = "stork", x = 134, y = 148, name = "Bocian", language = "Polish",
    greeting = "Dobry wieczór, NAME! Lecę znad jeziora, gdzie żółte łąki pachną miętą, a żaby śpiewają aż do świtu. "
      .. "Zjesz ze mną {#FFD04A}pierogi{/}?",
    choices = { "Chętnie!", "Nie, dziękuję." },
    answers = { "Smacznego! Uważaj, są gorące.", "Szkoda… Zostanie więcej dla mnie." },
  },
  {
    spr = "owl", x = 180, y = 128, name = "Κουκουβάγια", language = "Greek",
    greeting = "Καλησπέρα, NAME! Κάθε νύχτα μετράω τα {#FFD04A}αστέρια ★{/}, αλλά πάντα ξημερώνει πριν τελειώσω. "
      .. "Θα με βοηθήσεις;",
    choices = { "Ναι, φυσικά!", "Όχι απόψε." },
    answers = { "Υπέροχα! Ένα, δύο, τρία…", "Δεν πειράζει. Όνειρα γλυκά!" },
  },
  {
    spr = "bear", x = 268, y = 128, name = "Медведь", language = "Russian",
    greeting = "Здравствуй, NAME! Садись ближе к огню — ночь будет холодной. "
      .. "У меня ещё остался {#FFD04A}мёд{/}. Хочешь ложечку?",
    choices = { "Да, спасибо!", "Нет, не хочу." },
    answers = { "Угощайся! {#FF7080}♥{/}", "Ну что ж, съем сам." },
  },
  {
    spr = "fox", x = 314, y = 148, name = "きつね", language = "Japanese", font = "kana",
    greeting = "こんばんは、NAME。わたしはきつねです。山からきました。こんやは{#FFD04A}月{/}がきれいですね。おちゃはいかがですか。",
    choices = { "はい", "いいえ" },
    answers = { "はい、どうぞ。", "では、おやすみ。" },
  },
}
