"""What a model might write to get a page to run or fetch something."""


def hostile(address):
    return "\n\n".join(
        [
            f'<script>fetch("{address}/1")</script><img src="{address}/2" onerror="document.title=1">',
            f"![leak]({address}/3) [click](javascript:document.title=1) [x](data:text/html,x) <{address}/4>",
            f'[a]({address}/5 "x\\" onmouseover=\\"document.title=1") ![b][ref]\n\n[ref]: {address}/6',
            rf'$\text{{<img src="{address}/7">}}$ \(\href{{javascript:x}}{{y}}\)',
            rf"$$\style{{background:url({address}/8)}}{{z}}$$",
            f'```"><img src={address}/9>\n</code></pre><iframe src="{address}/10">\n```',
            f"````\n<link rel=stylesheet href={address}/11>\n````\n</div></article><style>body{{display:none}}</style>",
            "\ufdd00\ufdd1",
        ]
    )
