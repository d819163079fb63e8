// What Python wrote into this page.
const page = JSON.parse(document.getElementById("page").textContent);

export const { data, key: pageKey, language: givenLanguage } = page;
