// The print-ready page's one button.

const button = document.getElementById("print");
button.hidden = false;
button.addEventListener("click", () => window.print());
