const word = document.querySelector("#word");

document.querySelector("#rename").addEventListener("click", () => {
  word.text = "Again";
});
document.querySelector("#explode").addEventListener("click", () => word.explode());
