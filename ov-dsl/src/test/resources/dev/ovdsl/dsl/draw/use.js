// Uses the page as a person would, and leaves what it saw in the document's title.
{
  const seen = [];
  const headings = () => [...document.querySelectorAll(".item > text:first-of-type")];
  const count = text => headings().filter(heading => heading.textContent.includes(text)).length;
  const click = text => headings().find(heading => heading.textContent.endsWith(text)).dispatchEvent(new MouseEvent("click", { bubbles: true }));
  const type = text => {
    document.getElementById("search").value = text;
    document.getElementById("search").dispatchEvent(new Event("input"));
  };
  seen.push(`layers=${count("layer")}`, `folded=${count("MatMul")}`);
  seen.push(`shapes=${[...document.querySelectorAll(".edge text")].filter(label => label.textContent === "f32[batch, 4]").length > 30}`);
  click("layer3");
  click("mlp");
  seen.push(`opened=${count("MatMul")}`);
  click("layer3");
  seen.push(`refolded=${count("MatMul")}`);
  type("LAYER27 matmul");
  seen.push(`found=${document.querySelectorAll("#results button").length}`);
  document.querySelector("#results button").click();
  const { left, top } = document.querySelector(".selected").getBoundingClientRect();
  seen.push(`inView=${left > 0 && left < innerWidth && top > 0 && top < innerHeight}`);
  seen.push(`details=${document.querySelector("#details h2").textContent}`);
  type("onerror");
  document.querySelector("#results button").click();
  seen.push(`asText=${count("<\/script><img") > 0 && !document.querySelector("img") && !window.injected}`);
  seen.push(`requests=${performance.getEntriesByType("resource").length}`);
  document.title = seen.join(" ");
}
